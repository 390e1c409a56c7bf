/** The few checks that come before the core's own: of what crosses as plain numbers, or doesn't cross at all. */
import { BasewrightError } from './error.js';
import type { NamedFile } from './types.js';
import type { Vec3 } from './wasm/basewright.js';

export function invalid(message: string): BasewrightError {
  return new BasewrightError('invalidArgument', message);
}

export function asNumber(value: number, name: string): number {
  if (typeof value !== 'number') throw invalid(`${name} must be a number`);
  return value;
}

export function asString(value: string, name: string): string {
  if (typeof value !== 'string') throw invalid(`${name} must be a string`);
  return value;
}

/** Unlike `every`, it stops at a hole, so a huge sparse array is refused at once. */
export function asList<T>(value: readonly T[], name: string, what: string, fits: (each: T) => unknown): readonly T[] {
  if (!Array.isArray(value)) throw invalid(`${name} must be an array`);
  const misfit = value.findIndex((each) => each === undefined || each === null || !fits(each));
  if (misfit >= 0) throw invalid(`${name}[${misfit}] must be ${what}`);
  return value;
}

export function asFiles(files: readonly NamedFile[]): readonly NamedFile[] {
  const isFile = ({ path, bytes }: NamedFile): boolean => typeof path === 'string' && ArrayBuffer.isView(bytes);
  return asList(files, 'files', 'a path and its bytes, as a Uint8Array', isFile);
}

export function asVec3(value: Vec3, name: string): Vec3 {
  if (
    value?.length !== 3 ||
    typeof value[0] !== 'number' ||
    typeof value[1] !== 'number' ||
    typeof value[2] !== 'number'
  ) {
    throw invalid(`${name} must be an array of 3 numbers`);
  }
  return value;
}

export function asFunction<T>(value: T, name: string): T {
  if (typeof value !== 'function') throw invalid(`${name} must be a function`);
  return value;
}

export function asObject<T extends object>(value: T, name: string): T {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw invalid(`${name} must be an object`);
  return value;
}

type TypeName = 'boolean' | 'number' | 'string' | 'function';

/** Refuses unknown fields, and those of the wrong type. Every field may be left out. */
export function asOptions<T extends object>(options: T, types: Record<keyof T, TypeName | 'checked later'>): T {
  for (const [field, value] of Object.entries(asObject(options, 'options'))) {
    if (!Object.hasOwn(types, field)) throw invalid(`options has no field "${field}"`);
    const type = types[field as keyof T];
    if (value === undefined || type === 'checked later' || typeof value === type) continue;
    throw invalid(`options.${field} must be a ${type}`);
  }
  return options;
}

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function';
}
