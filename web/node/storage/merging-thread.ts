/** Makes one snapshot for a `History`, and ends. */
import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { init } from 'basewright';
import { shared, unpack } from './history.js';
import { merge } from './restore.js';

try {
  // Answers come first where cores are few. On other systems the priority is the whole process's.
  if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // It is lower than that already.
}
await init();
parentPort?.postMessage(shared(merge(unpack(workerData), 'the stored world')));
