/** Makes bad arguments out of good ones. */

export interface Spoilt {
  /** Where the bad value is, such as `0.position.1`, and what it is. */
  path: string;
  value: string;
  /** Whether no function could take it. Other values are only extreme, and may be accepted. */
  isWrong: boolean;
  args: unknown[];
}

const STALE_ID = 99;

/** One of each type. */
const STRANGERS: Record<string, () => unknown> = {
  number: () => 7,
  string: () => 'seven',
  boolean: () => true,
  bigint: () => 7n,
  symbol: () => Symbol('seven'),
  function: () => () => undefined,
  object: () => ({ seven: 7 }),
  array: () => [[[7]]],
};

/** Values that are sometimes fine. Whatever comes of them must be a result or a named error. */
const EXTREMES: Record<string, () => unknown> = {
  undefined: () => undefined,
  null: () => null,
  'an object with no prototype': () => Object.create(null),
  'a circular object': () => {
    const circular: Record<string, unknown> = {};
    return Object.assign(circular, { position: circular, structures: circular });
  },
  'a huge length': () => ({ length: 2 ** 32 - 1 }),
  'a huge sparse array': () => new Array(2 ** 32 - 1),
  'an empty array': () => [],
  'other bytes': () => new Uint8Array([0xff, 0, 7]),
};
const NUMBERS = [Infinity, -Infinity, -1, 0, 0.5, STALE_ID, 2 ** 31, 2 ** 32 + 1, 2 ** 53, 3e38, -3e38, 1e308, 5e-324];
const STRINGS = { empty: '', 'a lone surrogate': '\ud800', inherited: 'constructor', long: 'x'.repeat(100_000) };

const typeOf = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);
const isPlain = (value: unknown): value is object =>
  Array.isArray(value) || (value instanceof Object && Object.getPrototypeOf(value) === Object.prototype);

function* replacements(good: unknown): Generator<[label: string, value: unknown, isWrong: boolean]> {
  const isTyped = good !== undefined && good !== null;
  for (const [type, make] of Object.entries(STRANGERS)) yield [`a ${type}`, make(), isTyped && type !== typeOf(good)];
  for (const [label, make] of Object.entries(EXTREMES)) yield [label, make(), false];
  yield ['NaN', Number.NaN, isTyped];
  if (typeof good === 'number' || !isTyped) for (const number of NUMBERS) yield [String(number), number, false];
  if (typeof good === 'string') for (const [label, text] of Object.entries(STRINGS)) yield [label, text, false];
  if (isPlain(good) && !Array.isArray(good)) yield ['a misspelt field', { ...good, misspelt: 1 }, true];
}

/** The arguments with one value replaced, for every value at any depth and everything that it could be replaced by. */
export function* spoil(good: object, prefix = ''): Generator<Spoilt> {
  for (const [key, part] of Object.entries(good)) {
    const withPart = (value: unknown) =>
      Object.assign(Array.isArray(good) ? [] : {}, good, { [key]: value }) as unknown[];
    for (const [value, bad, isWrong] of replacements(part)) {
      yield { path: prefix + key, value, isWrong, args: withPart(bad) };
    }
    if (!isPlain(part)) continue;
    for (const inner of spoil(part, `${prefix}${key}.`)) yield { ...inner, args: withPart(inner.args) };
  }
}
