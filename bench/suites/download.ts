/** What a browser has to fetch, gzipped. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Suite } from '../bench.js';
import type { Row } from '../report.js';

const PLANNER = 'dist/planner';

const gzipped = (path: string): number => gzipSync(readFileSync(path), { level: 9 }).length;

const suite: Suite = () => {
  const rows: Row[] = [
    {
      work: 'The wasm, gzipped',
      unit: 'bytes',
      value: gzipped('dist/lib/wasm/basewright_bg.wasm'),
      target: { value: 500_000 },
    },
    {
      work: 'The wasm of `basewright/core`, gzipped',
      unit: 'bytes',
      value: gzipped('dist/lib/wasm-core/basewright_bg.wasm'),
      target: { value: 250_000 },
    },
  ];
  if (!existsSync(PLANNER)) throw new Error(`${PLANNER} is missing. Run: npm run build`);
  const files = readdirSync(PLANNER, { recursive: true, encoding: 'utf8' }).map((file) => join(PLANNER, file));
  // Its offline cache fetches them all on the first visit.
  const value = files.filter((path) => statSync(path).isFile()).reduce((sum, path) => sum + gzipped(path), 0);
  rows.push({ work: "All the planner's files, gzipped", unit: 'bytes', value, target: { value: 600_000 } });
  return rows;
};

export default suite;
