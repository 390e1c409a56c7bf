import * as basewright from 'basewright';
import { placeSaveAndLoad } from './house.js';

console.log(await placeSaveAndLoad(basewright));
