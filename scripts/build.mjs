// `npm run build`: builds the package and the planner into dist/.
import { buildAll } from './lib/build.mjs';

buildAll();
