/** The few checks that come before the core's own: of what crosses as plain numbers, or doesn't cross at all. */
import { BasewrightError } from './error.js';
import type { Vec3 } from './wasm/basewright.js';

export function invalid(message: string): BasewrightError {
  return new BasewrightError('invalidArgument', message);
}

export function asNumber(value: number, name: string): number {
  if (typeof value !== 'number') throw invalid(`${name} must be a number`);
  return value;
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

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === 'function';
}
