import type { Area, Vec3 } from 'basewright';
import { InvalidArgumentError } from 'commander';

/** Parsers for the values of options. */

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

export function portNumber(text: string): number {
  const port = wholeNumber(text);
  if (port > 65535) throw new InvalidArgumentError('It must be at most 65535.');
  return port;
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!Number.isFinite(value) || value <= 0) throw new InvalidArgumentError('It must be a number above 0.');
  return value;
}

/** Numbers with commas between them, or null if the text is anything else. */
export function numberList(text: string): number[] | null {
  const numbers = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)));
  return numbers.every(Number.isFinite) ? numbers : null;
}

export function anyNumber(text: string): number {
  const numbers = numberList(text);
  if (numbers?.length !== 1) throw new InvalidArgumentError('It must be a number.');
  return numbers[0];
}

export function parseVector(text: string): Vec3 {
  const numbers = numberList(text);
  if (numbers?.length !== 3) throw new InvalidArgumentError('It must be x,y,z.');
  return [numbers[0], numbers[1], numbers[2]];
}

export const AREA_HELP = 'a circle, x,z,radius, or a rectangle, x1,z1,x2,z2';

export function parseArea(text: string): Area {
  const [a = 0, b = 0, c = 0, d, ...more] = numberList(text) ?? [];
  if (d === undefined && c > 0) return { circle: { center: [a, b], radius: c } };
  if (d === undefined || more.length > 0) throw new InvalidArgumentError('It must be x,z,radius or x1,z1,x2,z2.');
  return { rectangle: { min: [Math.min(a, c), Math.min(b, d)], max: [Math.max(a, c), Math.max(b, d)] } };
}
