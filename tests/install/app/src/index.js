import * as basewright from 'basewright';
import { report } from './house.js';

report(basewright, new Worker(new URL('./worker.js', import.meta.url), { type: 'module' }));
