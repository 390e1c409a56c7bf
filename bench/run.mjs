// `npm run bench`: builds the package as it ships, bundles the suites and runs them. See docs/performance.md.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildAll } from '../scripts/lib/build.mjs';
import { ensureServices } from '../scripts/lib/services.mjs';
import { root } from '../scripts/lib/shell.mjs';

if (!process.argv.includes('--no-build')) buildAll();

// Node 20 runs no TypeScript. From inside the project, the bundle's import of 'basewright' finds dist/.
const { build } = await import('vite');
const outDir = join(root, 'target/bench/code');
const suites = readdirSync(join(root, 'bench/suites')).map((file) => `suites/${file}`);
const named = suites.filter((file) => process.argv.includes(basename(file, '.ts')));
if (named.length === 0 || named.includes('suites/cluster.ts')) ensureServices();
const entries = ['main.ts', 'child.ts', 'host.ts', 'nuisance.ts', 'make-town.ts', ...suites].map((file) => [
  file.replace(/\.ts$/, ''),
  join(root, 'bench', file),
]);
await build({
  configFile: false,
  root,
  logLevel: 'warn',
  build: {
    ssr: true,
    outDir,
    emptyOutDir: true,
    rolldownOptions: { input: Object.fromEntries(entries), external: [/^basewright/] },
  },
});
await import(new URL('../target/bench/code/main.js', import.meta.url).href);
