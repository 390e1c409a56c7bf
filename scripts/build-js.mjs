// Builds dist/ from the wasm that is already in web/lib/wasm. With --planner it bundles the planner too.
import { buildPackage, buildPlanner } from './lib/build.mjs';

buildPackage();
if (process.argv.includes('--planner')) buildPlanner();
