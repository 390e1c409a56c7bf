export { default as cottage } from './timber/cottage.json' with { type: 'json' };
export { default } from './timber.json' with { type: 'json' };
