import timber, { cottage } from 'basewright/kits/timber';

console.log(timber.name, cottage[0].item);
