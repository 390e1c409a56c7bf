// `npm start`: runs the planner from its sources. Arguments go to Vite, as in `npm start -- --port 8080`.
import { buildModule } from './lib/build.mjs';
import { say } from './lib/shell.mjs';

buildModule('full', { shrink: false });
say('Starting the planner');
// Vite runs in this process, so that whatever stops this process stops the server too.
if (process.stdout.isTTY) process.argv.push('--open');
await import(new URL('../node_modules/vite/bin/vite.js', import.meta.url).href);
