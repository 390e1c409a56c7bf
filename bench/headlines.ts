import type { Row } from './report.js';

/** The rows that docs/performance.md shows. */
const HEADLINES = [
  /, gzipped$/,
  /^`(snap|place|remove)`, 1,000,000$/,
  /^`(snap|shelterAt)`, a Timber town of 100,000$/,
  /^`remove`, with stability/,
  /^(`save`|`load` and query|Peak wasm memory per piece|Collapse), 1,000,000$/,
  /^`(raycast`|within` 32 m), 100,000$/,
  /^(`(load|raycast|within|snap|remove)(All)?`).* in wasm, 100,000$/,
  /^`readGameSave`, 1,000,000$/,
  /^Draw calls, all of/,
  /^Answer time.*99th percentile/,
  /^Slowest answer/,
  /^A neighbour sees/,
  /^Cluster: /,
  /^`planRaid`.*all weapons$/,
  /^The command /,
];

export const isHeadline = ({ work }: Row): boolean => HEADLINES.some((pattern) => pattern.test(work));
