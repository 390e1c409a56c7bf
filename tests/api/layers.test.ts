import { readdirSync, readFileSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { projectPath } from '../support/paths.js';

function sourcesIn(folder: string): { path: string; text: string }[] {
  const names = readdirSync(projectPath(folder), { recursive: true, encoding: 'utf8' });
  const paths = names.filter((name) => /\.(rs|tsx?)$/.test(name)).map((name) => projectPath(folder, name));
  return paths.map((path) => ({ path, text: readFileSync(path, 'utf8') }));
}

test.each([
  ['catalog', 'grid|world|formats|sync|analysis|wasm'],
  ['grid', 'world|formats|sync|analysis|wasm'],
  ['world', 'formats|sync|analysis|wasm'],
  ['formats', 'sync|analysis|wasm'],
  ['sync', 'analysis|wasm'],
  ['analysis', 'sync|wasm'],
])('the crate’s %s knows nothing of %s', (layer, above) => {
  const offenders = sourcesIn(`crate/src/${layer}`).filter(({ text }) => text.match(`crate::(${above})\\b`));
  expect(offenders.map(({ path }) => path)).toEqual([]);
});

test.each(['lib', 'three', 'node', 'planner'])('web/%s reaches the others only by the package’s name', (layer) => {
  const home = projectPath('web', layer);
  const imports = sourcesIn(`web/${layer}`).flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\(?) ?'(\.[^']+)'/g)].map(([, target]) => resolve(dirname(path), target)),
  );
  expect(imports).not.toEqual([]);
  expect(imports.filter((target) => relative(home, target).startsWith('..'))).toEqual([]);
});
