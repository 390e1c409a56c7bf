import * as basewright from 'basewright';
import * as net from 'basewright/net';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from './examples.js';
import { Fixture } from './fixture.js';
import { type Spoilt, spoil } from './spoiling.js';
import { type Callable, callablesOf, membersOf } from './surface.js';

const { BasewrightError, World } = basewright;
await basewright.init();

/** Wrong-looking values that are right, as `function path value`. */
const ACCEPTED = [
  // Predicates answer for anything.
  /^Owner\.(isValid|isPlayer|equals) /,
  // Unions.
  /^(catalog\.get 0|planRaid 1) a number/,
  // Maps, whose keys are the caller's.
  /\.(attributes|inputs) a misspelt field/,
  // Values with no optional field to misspell, of which a richer object will do.
  /^(world\.raycast|read(GameConfig|Groups|Vehicles|KeepList)) 0 a misspelt field/,
  /^(unpackArchives|readModFiles|readMap|openFiles|chooseWorld) 0\.0 a misspelt field/,
  /^findLiveWorld 1\.0 a misspelt field/,
  // The package's own results, of which only some fields are read.
  /^((bill|bases)ToCsv|chooseWorld|findLiveWorld) 0(\.| a misspelt field)/,
  /^basesToCsv 2\./,
];

const callables = [
  ...callablesOf(basewright),
  ...callablesOf(net),
  ...membersOf(new Fixture().connection, 'connection', 'connection'),
  // These do nothing once the wasm is loaded.
].filter(({ name }) => name !== 'init' && name !== 'ready');

/** A function with no example is taken to be about a world. */
function exampleOf({ name, on, arity }: Callable, fixture: Fixture): unknown[] {
  const guess = Array.from({ length: arity }, (_, index) => (index === 0 && !on ? fixture.world : undefined));
  return EXAMPLES[name]?.(fixture) ?? (name.endsWith('.close') ? [undefined] : guess);
}

/** What it returns, resolves to or throws. */
async function attempt(callable: Callable, fixture: Fixture, args: unknown[]): Promise<unknown> {
  try {
    return await callable.call(callable.on && fixture[callable.on as keyof Fixture], args);
  } catch (error) {
    return error instanceof Error ? error : new Error(`a ${typeof error}`);
  }
}

const isForeign = (result: unknown): boolean => result instanceof Error && !(result instanceof BasewrightError);
const isFailure = (result: unknown): boolean => result instanceof Error || Object(result).ok === false;

/** What is wrong with how the function took these arguments, if anything. */
async function faultOf(callable: Callable, fixture: Fixture, spoilt: Spoilt): Promise<string | undefined> {
  const result = await attempt(callable, fixture, spoilt.args);
  if (isForeign(result)) return `threw ${result}`;
  if (!fixture.isConnected && !/\.(close|receive)$/.test(callable.name)) return 'dropped a client';
  if (isFailure(result)) return fixture.hasChanged ? 'failed, but changed the world' : undefined;
  const isExcused = ACCEPTED.some((pattern) => pattern.test(`${callable.name} ${spoilt.path} ${spoilt.value}`));
  if (spoilt.isWrong && !isExcused) return 'was accepted';
  World.load((result instanceof World ? result : fixture.world).save()).free();
  return undefined;
}

test('every example is of a function that exists', () => {
  expect(callables.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(EXAMPLES)));
});

describe.each(callables.map((callable) => [callable.name, callable] as const))('%s', (name, callable) => {
  test('gives a named error or a refusal for bad arguments, and leaves the world usable', async () => {
    if (name in EXAMPLES) {
      const fixture = new Fixture();
      const result = await attempt(callable, fixture, exampleOf(callable, fixture));
      expect(isFailure(result), `the example should work: ${Object(result).message}`).toBe(false);
    }
    const first = new Fixture();
    const faults: string[] = [];
    let fixture = first;
    for (const spoilt of spoil(exampleOf(callable, first))) {
      const args = spoilt.args.map((arg) => (arg === first.world ? fixture.world : arg));
      const fault = await faultOf(callable, fixture, { ...spoilt, args });
      if (fault) faults.push(`${spoilt.path} as ${spoilt.value} ${fault}`);
      if (fixture.hasChanged || !fixture.isConnected) fixture = new Fixture();
    }
    expect(faults, faults.join('\n')).toEqual([]);
    expect(fixture.world.place({ item: 'floor_maple', position: [0, 0, 6] }).ok).toBe(true);
  });

  test('throws `freed` if it needs a world that has been freed', async () => {
    const fixture = new Fixture();
    const args = exampleOf(callable, fixture);
    const needsWorld = (callable.on === 'world' || args.includes(fixture.world)) && name !== 'world.free';
    fixture.free();
    const result = await attempt(callable, fixture, args);
    expect(isForeign(result), String(Object(result).message)).toBe(false);
    if (needsWorld && name !== 'new Catalog') expect(result).toHaveProperty('code', 'freed');
  });
});
