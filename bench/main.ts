/** Runs each suite in a process of its own, so that none inherits another's heap, and prints the table. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import { isHeadline } from './headlines.js';
import { markdown, type Result, type Row, withVerdict } from './report.js';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const available = readdirSync(here('suites')).map((file) => file.replace(/\.js$/, ''));

const program = new Command('npm run bench --')
  .argument('[suites...]', `the suites to run, of: ${available.join(', ')}`)
  .option('--short', 'use small worlds and few rounds: shows that the benchmark works, and measures nothing of worth')
  .option('--json <file>', 'also write the results as JSON')
  .option(
    '--update <file>',
    'put the headline rows between the bench comments of a Markdown file; then `npm run format`',
  )
  .option('--no-build', 'use dist/ as it is')
  .parse();
const { short = false, json, update } = program.opts<{ short?: boolean; json?: string; update?: string }>();
const unknown = program.args.find((name) => !available.includes(name));
if (unknown) program.error(`No suite is called "${unknown}". There are: ${available.join(', ')}.`);

const folder = mkdtempSync(join(tmpdir(), 'basewright-bench-'));
const rows: Row[] = [];
const failed: string[] = [];
try {
  for (const suite of program.args.length > 0 ? program.args : available) {
    const started = performance.now();
    const flags = ['--expose-gc', '--max-old-space-size=6144'];
    const { status } = spawnSync(
      process.execPath,
      [...flags, here('child.js'), suite, folder, short ? 'short' : 'full'],
      {
        stdio: ['ignore', process.stderr, process.stderr],
      },
    );
    if (status === 0) rows.push(...JSON.parse(readFileSync(join(folder, `${suite}.json`), 'utf8')));
    else failed.push(suite);
    console.error(
      `${suite}: ${status === 0 ? 'done' : 'FAILED'} in ${Math.round((performance.now() - started) / 1000)} s`,
    );
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}

const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${Math.round(totalmem() / 2 ** 30)} GB, ${process.platform}, Node ${process.versions.node}`;
const results = rows.map(withVerdict);
const report = (shown: readonly Result[]): string => `Machine: ${machine}.\n\n${markdown(shown)}`;
console.log(report(results));
if (json) writeFileSync(json, `${JSON.stringify({ version: 1, machine, short, failed, rows: results }, null, 2)}\n`);
if (failed.length > 0) program.error(`These suites failed: ${failed.join(', ')}.`);
if (update) {
  const table = /(?<=<!-- bench -->\n).*?(?=<!-- \/bench -->)/s;
  const page = readFileSync(update, 'utf8');
  if (!table.test(page)) program.error(`${update} has no <!-- bench --> and <!-- /bench --> lines.`);
  writeFileSync(
    update,
    page.replace(table, () => `${report(results.filter(isHeadline))}\n`),
  );
}
