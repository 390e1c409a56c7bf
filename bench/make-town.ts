/** Generates a town in a process of its own, as wasm memory never shrinks again. */
import { writeFileSync } from 'node:fs';
import { init } from 'basewright';
import { town } from './worlds/town.js';

const [pieces, path] = process.argv.slice(2);
await init();
writeFileSync(path, town(Number(pieces)).save());
