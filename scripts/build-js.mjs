// Builds dist/ from the wasm that is in web/lib/wasm. With --planner it bundles the planner too.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './lib/shell.mjs';

cpSync(join(root, 'web/lib/wasm'), join(root, 'dist/lib/wasm'), { recursive: true });
run('tsc', '-p', 'tsconfig.build.json');
if (process.argv.includes('--planner')) run('vite', 'build');
