// npm runs this before it packs or publishes, and when another project installs this one from git.
import { realpathSync } from 'node:fs';
import { sep } from 'node:path';
import { buildAll } from './lib/build.mjs';
import { root } from './lib/shell.mjs';

// It also runs after a plain `npm install` in the checkout, which should not set off minutes of compiling.
const isPacking = ['pack', 'publish'].includes(process.env.npm_command ?? '');
const startedInCheckout = (realpathSync(process.env.INIT_CWD ?? root) + sep).startsWith(realpathSync(root) + sep);
if (isPacking || !startedInCheckout) buildAll();
