import { describe, expect, test } from 'vitest';
import { circlesIn, edgesAgainst, type Layers, sourcesIn } from './imports/graph.js';
import { rustGraph } from './imports/rust.js';
import { resolveFrom, specifiersIn, typeScriptGraph } from './imports/typescript.js';

const CRATE: Layers = [
  ['checksum', 'error', 'names', 'rotation', 'sorting'],
  ['limits', 'encoding'],
  ['validate', 'sections'],
  ['catalog'],
  ['grid'],
  ['world'],
  ['codec'],
  ['unturned'],
  ['formats', 'sync', 'analysis'],
  ['wasm'],
  ['lib'],
];

const WEB: Layers = [['lib'], ['three', 'node'], ['planner']];

const NODE: Layers = [
  ['error', 'failure', 'terminal', 'planner-site'],
  ['storage'],
  ['input'],
  ['server'],
  ['colyseus', 'cli'],
];

const PLANNER: Layers = [
  ['state'],
  ['state/plans'],
  ['tools'],
  ['tools/stage', 'tools/map'],
  ['panels/workbench'],
  ['panels/controls'],
  ['panels/files', 'panels/bars'],
  ['panels/dialogs', 'panels/side'],
  ['panels/analysis'],
  ['panels/server'],
  ['app/shared'],
  ['app'],
  ['offline'],
  ['main'],
];

describe('the crate', () => {
  const graph = rustGraph(sourcesIn('crate/src', /\.rs$/), 'crate/src/lib.rs');

  test('is read through its re-exports', () => {
    expect(graph.get('crate/src/wasm/reading/fault.rs')).toContain('crate/src/error.rs');
  });

  test('has layers that know only those below', () => {
    expect(edgesAgainst(CRATE, 'crate/src', graph)).toEqual([]);
  });

  test('has no circle among its files', () => {
    expect(circlesIn(graph)).toEqual([]);
  });
});

describe('the TypeScript', () => {
  const sources = sourcesIn('web', /^(?!web\/lib\/wasm).*\.(tsx?|js)$/);
  const graph = typeScriptGraph(sources);

  test('has layers that know only those below', () => {
    expect(edgesAgainst(WEB, 'web', graph)).toEqual([]);
  });

  test('for Node goes one way: storage, input, server, command line', () => {
    expect(edgesAgainst(NODE, 'web/node', graph)).toEqual([]);
  });

  test('of the planner goes one way: state, tools, panels, app', () => {
    expect(edgesAgainst(PLANNER, 'web/planner', graph)).toEqual([]);
  });

  test('has no circle among its files', () => {
    expect(circlesIn(graph)).toEqual([]);
  });

  test.each(WEB.flat())('in web/%s reaches the others only by the package’s name', (layer) => {
    const isInside = (path: string): boolean => path.startsWith(`web/${layer}/`);
    const targets = Object.keys(sources)
      .filter(isInside)
      .flatMap((path) =>
        specifiersIn(path, sources[path])
          .filter((specifier) => specifier.startsWith('.'))
          .map((specifier) => resolveFrom(path, specifier)),
      );
    expect(targets).not.toEqual([]);
    expect(targets.filter((target) => !isInside(target))).toEqual([]);
  });
});
