/** PNG files. A canvas would alter the pixels that hold heights, and Node has none. */
import type { DecodedPng } from 'fast-png';
import { BasewrightError } from '../error.js';
import type { NamedFile } from '../types.js';

/** The red, green, blue and alpha of each pixel, row by row from the top. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

export const LONGEST_SIDE = 8192;
/** Where a PNG's header has its width and its height. */
const SIDES_AT = [16, 20];

export async function decodePng({ path, bytes }: NamedFile): Promise<Pixels> {
  const { convertIndexedToRgb, decode, hasPngSignature } = await import('fast-png');
  if (!hasPngSignature(bytes)) throw new BasewrightError('wrongFormat', `${path} is not a PNG picture`);
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (SIDES_AT.some((at) => at + 4 <= bytes.length && header.getUint32(at) > LONGEST_SIDE)) {
    throw new BasewrightError('tooLarge', `${path} is larger than the limit of ${LONGEST_SIDE} pixels a side`);
  }
  try {
    const png = decode(bytes);
    if (png.palette && png.channels === 1) {
      return toPixels({ ...png, data: convertIndexedToRgb(png), depth: 8, channels: png.palette[0].length });
    }
    return toPixels(png);
  } catch (cause) {
    throw new BasewrightError('corrupt', `${path} cannot be read: ${(cause as Error).message}`, { cause });
  }
}

export async function encodePng(pixels: Pixels): Promise<Uint8Array> {
  return (await import('fast-png')).encode(pixels);
}

function toPixels({ width, height, data: samples, depth, channels }: DecodedPng): Pixels {
  if (depth < 8) throw new Error('it has fewer than 256 shades of grey');
  const data = new Uint8Array(4 * width * height).fill(255);
  const [shift, colourStep, hasAlpha] = [depth - 8, channels >= 3 ? 1 : 0, channels % 2 === 0];
  for (let from = 0, to = 0; to < data.length; from += channels, to += 4) {
    for (let colour = 0; colour < 3; colour++) data[to + colour] = samples[from + colour * colourStep] >> shift;
    if (hasAlpha) data[to + 3] = samples[from + channels - 1] >> shift;
  }
  return { width, height, data };
}
