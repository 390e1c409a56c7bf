// `npm run example`: runs the example game on the built package. Arguments go to Vite, as in `-- --host`.
import { join } from 'node:path';
import { buildPackage, buildWasm } from './lib/build.mjs';
import { root, say } from './lib/shell.mjs';

buildWasm();
buildPackage();
say('Starting the example game. Each tab that you open is a player');
process.chdir(join(root, 'examples/game'));
// Vite runs in this process, so that whatever stops this process stops the server too.
if (process.stdout.isTTY) process.argv.push('--open');
await import(new URL('../node_modules/vite/bin/vite.js', import.meta.url).href);
