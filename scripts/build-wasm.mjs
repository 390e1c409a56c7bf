// Builds only the wasm, into web/lib/wasm and web/lib/wasm-core. With --dev the build is incremental, and keeps the latter.
import { buildWasm } from './lib/build.mjs';

buildWasm({ dev: process.argv.includes('--dev') });
