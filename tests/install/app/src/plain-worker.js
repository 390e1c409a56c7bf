// Import maps don't reach into workers, so with no bundler the package is imported by its path.
import * as basewright from '../node_modules/basewright/dist/lib/index.js';
import { placeSaveAndLoad } from './house.js';

placeSaveAndLoad(basewright).catch(String).then(postMessage);
