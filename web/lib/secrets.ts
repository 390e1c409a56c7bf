/** JavaScript has a piece's secret in its `data`. The core keeps it apart, so that it can never be sent along with that. */
import type { Command } from './wasm/basewright.js';

export function hasSecret(data: unknown): data is { secret: string | null } {
  return typeof data === 'object' && data !== null && 'secret' in data;
}

/** The commands that a `setData` stands for. */
function splitSetData(setData: Extract<Command, { setData: unknown }>['setData']): Command[] {
  const { secret, ...data } = setData.data;
  const rest = { setData: { ...setData, data } };
  return secret === undefined ? [rest] : [rest, { setSecret: { id: setData.id, secret } }];
}

/** What is no list of commands passes unchanged, for the core to refuse. */
export function splitSecrets(commands: readonly Command[]): readonly Command[] {
  const isSecret = (command: Command): command is Extract<Command, { setData: unknown }> =>
    hasSecret((command as { setData?: { data?: unknown } } | null)?.setData?.data);
  return needsWork(commands, isSecret)
    ? commands.flatMap((command) => (isSecret(command) ? splitSetData(command.setData) : [command]))
    : commands;
}

/** Records with each secret beside its `data`. */
export function liftSecrets<T extends { data?: unknown }>(records: readonly T[]): readonly T[] {
  if (!needsWork(records, (record) => hasSecret(record?.data))) return records;
  return records.map((record) => {
    if (!hasSecret(record?.data)) return record;
    const { secret, ...data } = record.data;
    return { ...record, data, secret };
  });
}

/** It stops at a hole, so that a huge sparse array costs nothing. */
function needsWork<T>(list: readonly T[], hasOne: (each: T) => boolean): boolean {
  return Array.isArray(list) && list.find((each) => each === undefined || hasOne(each)) !== undefined;
}
