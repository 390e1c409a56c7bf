// Builds the core into web/lib/wasm. With --dev the build is incremental, and larger and slower.
import { join } from 'node:path';
import { output, run } from './lib/shell.mjs';

const dev = process.argv.includes('--dev');
const target = 'wasm32-unknown-unknown';
run(
  'cargo',
  'build',
  '-p',
  'basewright',
  '--features',
  'wasm',
  '--target',
  target,
  '--profile',
  dev ? 'dev' : 'release',
);
const { target_directory } = JSON.parse(output('cargo', 'metadata', '--format-version', '1', '--no-deps'));
const compiled = join(target_directory, target, dev ? 'debug' : 'release', 'basewright.wasm');
run('wasm-bindgen', compiled, '--target', 'web', '--out-dir', 'web/lib/wasm', '--out-name', 'basewright');
const wasm = 'web/lib/wasm/basewright_bg.wasm';
if (!dev) run('wasm-opt', wasm, '-O3', '--strip-debug', '--strip-producers', '-o', wasm);
