import { readFileSync } from 'node:fs';
import { init, World } from 'basewright';
import { beforeAll, expect, test } from 'vitest';
import { fromFragment, LONGEST_LINK, toFragment } from '../../web/planner/state/plans/link.js';
import { projectPath } from '../support/paths.js';

const link = readFileSync(projectPath('tests/planner/golden/link-v1.txt'), 'utf8').trim();
const open = (fragment: string): World => World.load(fromFragment(fragment).blob);

beforeAll(() => init());

test.each([
  ['ends a sentence', `${link}.`],
  ['was in brackets', `${link})`],
  ['was wrapped by a mail program', link.replace(/.{76}/g, '$&%0D%0A')],
  ['has picked up a parameter', `${link}&from=chat`],
])('a link that %s opens the same plan', (_, fragment) => {
  expect(open(fragment).digest()).toBe(open(link).digest());
});

test('a link that is cut anywhere is refused, never misread', () => {
  for (let length = 1; length < link.length - 2; length++) {
    expect(() => fromFragment(link.slice(0, length))).toThrow(/incomplete or damaged/);
  }
});

test('a link of a later version, or past the limit, says so', () => {
  expect(() => fromFragment(link.replace('plan=1.', 'plan=2.'))).toThrow(/newer version/);
  expect(() => fromFragment(link.padEnd(LONGEST_LINK + 1, 'A'))).toThrow(/longer than any/);
});

test('any name survives the trip', () => {
  const name = 'Café & <b>#1</b> + 100% 基地';
  expect(fromFragment(toFragment({ name, blob: new World().save() }) ?? '').name).toBe(name);
});
