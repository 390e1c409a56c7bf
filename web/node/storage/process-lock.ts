import { lock } from './lock.js';

const held = new Set<string>();

/** For a command, which is over when its process is. It may be asked for the same real path again. */
export async function lockUntilExit(path: string): Promise<void> {
  if (held.has(path)) return;
  const unlock = await lock(path, (line) => process.stderr.write(`${line}\n`));
  held.add(path);
  process.once('exit', unlock);
}
