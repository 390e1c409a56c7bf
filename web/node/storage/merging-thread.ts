/** Makes one snapshot for a `History`, and ends. */
import { parentPort, workerData } from 'node:worker_threads';
import { init } from 'basewright';
import { shared, unpack } from './history.js';
import { merge } from './restore.js';

await init();
parentPort?.postMessage(shared(merge(unpack(workerData), 'the stored world')));
