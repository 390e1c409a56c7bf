// Builds only the core, into web/lib/wasm. With --dev the build is incremental.
import { buildWasm } from './lib/build.mjs';

buildWasm({ dev: process.argv.includes('--dev') });
