/** The core's limits, for checks that must come before the bytes are in memory. */

/** Bytes in a blob, a save, or an archive once unpacked. */
export const FILE_LIMIT: number = 512 * 2 ** 20;
/** Bytes in an item file or a config. */
export const TEXT_FILE_LIMIT: number = 2 ** 20;
