import { describe, expect, test } from 'vitest';
import { circlesIn, edgesAgainst } from './graph.js';
import { rustGraph } from './rust.js';
import { typeScriptGraph } from './typescript.js';

describe('in TypeScript', () => {
  const circlesWith = (last: string): string[] =>
    circlesIn(typeScriptGraph({ 'a.ts': "import './b.js';", 'b.tsx': "import './c/d.js';", 'c/d.ts': last }));

  test.each([
    "import { a } from '../a.js';",
    "import type { A } from '../a.js';",
    "export * from '../a.js';",
    "export type { A } from '../a.js';",
    "const later = () => import('../a.js');",
    "type A = import('../a.js').A;",
  ])('%s closes a circle', (line) => {
    expect(circlesWith(line)).toEqual(['a.ts -> b.tsx -> c/d.ts -> a.ts']);
  });

  test('a comment does not', () => {
    expect(circlesWith("// import '../a.js';")).toEqual([]);
  });
});

describe('in Rust', () => {
  const circlesWith = (wall: string, parent = ''): string[] => {
    const sources = {
      'src/lib.rs': 'pub mod house; pub use house::Door as Gate;',
      'src/house/mod.rs': `mod door; mod wall; pub use door::{Door, open}; pub use wall::*; pub struct House; ${parent}`,
      'src/house/door.rs': 'use super::Wall; pub struct Door(Wall); pub fn open() {}',
      'src/house/wall.rs': `pub struct Wall; ${wall}`,
    };
    return circlesIn(rustGraph(sources, 'src/lib.rs'));
  };

  test.each([
    'use super::Door;',
    'use super::door::Door as Way;',
    'use crate::house::{House, door::{self, Door}};',
    'use crate::Gate;',
    'pub use super::Door;',
    'use super::*; struct Frame(Door);',
    'use super::door; fn f() { door::open() }',
    'fn f() { use super::open; }',
    'fn f() -> Vec<crate::house::Door> { vec![] }',
    'fn f() { println!("{:?}", super::open()); }',
    'mod inner { use super::super::Door; }',
    '#[cfg(test)] use std::fmt; use super::Door;',
  ])('%s closes a circle', (line) => {
    expect(circlesWith(line)).toEqual(['src/house/door.rs -> src/house/wall.rs -> src/house/door.rs']);
  });

  test.each([
    'use super::House;',
    '/// See [`super::Door`].\nconst NAME: &str = "super::Door";',
    '#[cfg(test)] #[allow(unused)] mod tests { use crate::Gate; }',
    'use super::*; fn f(file: File) { file.open() }',
  ])('%s does not', (line) => {
    expect(circlesWith(line)).toEqual([]);
  });

  test('a parent that uses what it re-exports depends on it', () => {
    expect(circlesWith('use super::House;', 'fn f(_: Wall) {}')).toEqual([
      'src/house/mod.rs -> src/house/wall.rs -> src/house/mod.rs',
    ]);
  });
});

describe('layers', () => {
  const against = (from: string, to: string): string[] =>
    edgesAgainst([['low'], ['low/inner'], ['left', 'right']], 'src', new Map([[from, new Set([to])]]));

  test.each([
    ['src/low/a.rs', 'src/left.rs'],
    ['src/low/a.rs', 'src/low/inner/b.rs'],
    ['src/left/a.rs', 'src/right/b.rs'],
  ])('forbid %s to use %s, above or beside it', (from, to) => {
    expect(against(from, to)).toEqual([`${from} -> ${to}`]);
  });

  test('allow an edge down', () => {
    expect(against('src/left/a.rs', 'src/low/b.rs')).toEqual([]);
  });

  test('must hold every file', () => {
    expect(() => against('src/lower/a.rs', 'src/low/b.rs')).toThrow('src/lower/a.rs is in no layer');
  });
});
