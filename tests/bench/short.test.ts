import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isHeadline } from '../../bench/headlines.js';
import { markdown, type Result, withVerdict } from '../../bench/report.js';
import { projectPath, scratchFolder } from '../support/paths.js';

test('the short form runs every suite, and writes its table as Markdown and JSON', () => {
  const [json, page] = ['bench.json', 'page.md'].map((name) => join(scratchFolder(), name));
  writeFileSync(page, 'Above\n<!-- bench -->\nold\n<!-- /bench -->\nBelow\n');
  const args = ['bench/run.mjs', '--short', '--no-build', '--json', json, '--update', page];
  const printed = execFileSync(process.execPath, args, { cwd: projectPath(), encoding: 'utf8', stdio: 'pipe' });

  const { rows, failed }: { rows: Result[]; failed: string[] } = JSON.parse(readFileSync(json, 'utf8'));
  expect(failed).toEqual([]);
  expect(rows.length).toBeGreaterThan(readdirSync(projectPath('bench/suites')).length);
  for (const { work, value } of rows) expect(value, work).toBeGreaterThanOrEqual(0);
  expect(printed).toContain(markdown(rows));
  const table = `${printed.split('\n')[0]}\n\n${markdown(rows.filter(isHeadline))}`;
  expect(readFileSync(page, 'utf8')).toBe(`Above\n<!-- bench -->\n${table}\n<!-- /bench -->\nBelow\n`);
});

test.each([
  [{ ratio: 2 }, 0.002, '| 2 ms | peer: 1 ms | 2× | ≤ 2×: met |'],
  [{ ratio: 2 }, 0.0021, '| 2.1 ms | peer: 1 ms | 2.1× | ≤ 2×: **missed** |'],
  [{ faster: 10 }, 0.00005, '| 50 µs | peer: 1 ms | 20× faster | 10× faster: met |'],
  [{ faster: 10 }, 0.0005, '| 500 µs | peer: 1 ms | 2× faster | 10× faster: **missed** |'],
  [{ faster: 1 }, 0.004, '| 4 ms | peer: 1 ms | 4× slower | faster: **missed** |'],
  [{ value: 1 }, 1.5, '| 1.5 s | peer: 1 ms | 1,500× | ≤ 1 s: **missed** |'],
])('a target of %o judges %f s', (target, value, cells) => {
  const result = withVerdict({ work: 'work', value, beside: { name: 'peer', value: 0.001 }, target });
  expect(markdown([result])).toContain(cells);
});
