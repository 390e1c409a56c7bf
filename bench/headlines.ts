import type { Row } from './report.js';

/** The rows that docs/performance.md shows. */
const HEADLINES = [/^The wasm, gzipped/];

export const isHeadline = ({ work }: Row): boolean => HEADLINES.some((pattern) => pattern.test(work));
