import { profile } from './work.js';

postMessage(await profile());
