import * as basewright from 'basewright';
import { placeSaveAndLoad } from './house.js';

placeSaveAndLoad(basewright).catch(String).then(postMessage);
