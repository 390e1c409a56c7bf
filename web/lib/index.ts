export * from './analysis/index.js';
export * from './common.js';
export * from './files/index.js';
export { init, ready } from './init.js';
export { World } from './world.js';
