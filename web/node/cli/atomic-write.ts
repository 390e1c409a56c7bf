import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { NamedFile } from 'basewright';
import { Failure } from './failure.js';
import { progress } from './terminal.js';

export interface WritePlan {
  files: readonly NamedFile[];
  /** Files that the new ones make stale. */
  remove?: readonly string[];
  /** Files as they were read. If one has changed since, a server is running, and nothing is written. */
  originals?: readonly NamedFile[];
  /** Throws if the files, as read back from the disk, are not the world that was meant. */
  verify(readBack: NamedFile[]): void;
}

export interface Written {
  path: string;
  action: 'created' | 'replaced' | 'removed' | 'unchanged';
  backup?: string;
}

interface Step extends Written {
  /** Where a link leads. */
  target: string;
  temporary?: string;
}

/**
 * Writes all the files or none. Each goes to a temporary file, is synced and read back, and only then takes the place
 * of the old one, which is kept as a backup.
 */
export function writeAtomically(plan: WritePlan): Written[] {
  const steps: Step[] = [];
  const done: Step[] = [];
  try {
    for (const file of plan.files) stage(file, steps);
    for (const path of plan.remove ?? []) steps.push({ path, target: path, action: 'removed' });
    progress('Reading back what was written');
    plan.verify(plan.files.map((file, index) => readBack(file, steps[index] as Step)));
    refuseIfChanged(steps, plan.originals ?? []);
    for (const step of steps) if (step.action === 'replaced' || step.action === 'removed') backUp(step);
    for (const step of steps) {
      if (step.temporary) fs.renameSync(step.temporary, step.target);
      if (step.action === 'removed') fs.rmSync(step.target);
      done.push(step);
    }
  } catch (error) {
    rollBack(steps, done);
    throw error;
  }
  for (const folder of new Set(steps.map((step) => dirname(step.target)))) syncFolder(folder);
  return steps.map(({ path, action, backup }) => (backup ? { path, action, backup } : { path, action }));
}

function stage({ path, bytes }: NamedFile, steps: Step[]): void {
  progress(`Writing ${path}`);
  const old = fs.statSync(path, { throwIfNoEntry: false });
  const target = old ? fs.realpathSync(path) : path;
  if (old && !old.isFile()) throw new Failure('notAFile', `${path} is in the way, and is not a file`);
  if (old?.size === bytes.length && fs.readFileSync(path).equals(bytes)) {
    steps.push({ path, target, action: 'unchanged' });
    return;
  }
  fs.mkdirSync(dirname(target), { recursive: true });
  fs.accessSync(dirname(target), fs.constants.W_OK);
  const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  steps.push({ path, target, temporary, action: old ? 'replaced' : 'created' });
  fs.writeFileSync(temporary, bytes, { flush: true });
  if (!old) return;
  fs.chmodSync(temporary, old.mode);
  // Run as root, this would otherwise leave a file that the server's own account cannot write.
  if (process.getuid?.() === 0) fs.chownSync(temporary, old.uid, old.gid);
}

function readBack(file: NamedFile, step: Step): NamedFile {
  const bytes = fs.readFileSync(step.temporary ?? step.target);
  if (!bytes.equals(file.bytes)) throw new Failure('writeFailed', `${file.path} did not read back as it was written`);
  return { path: file.path, bytes };
}

function refuseIfChanged(steps: readonly Step[], originals: readonly NamedFile[]): void {
  const touched = new Set(steps.map((step) => step.path));
  const changed = originals.find(({ path, bytes }) => touched.has(path) && !fs.readFileSync(path).equals(bytes));
  if (changed) {
    throw new Failure('changedOnDisk', `${changed.path} has changed since it was read. Stop the server, and try again`);
  }
}

function backUp(step: Step): void {
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
  let backup = `${step.target}.${time}.bak`;
  for (let copy = 2; fs.existsSync(backup); copy++) backup = `${step.target}.${time}.${copy}.bak`;
  step.backup = backup;
  fs.writeFileSync(backup, fs.readFileSync(step.target), {
    flag: 'wx',
    flush: true,
    mode: fs.statSync(step.target).mode,
  });
}

function rollBack(steps: readonly Step[], done: readonly Step[]): void {
  for (const step of steps) {
    if (done.includes(step) && step.backup) fs.renameSync(step.backup, step.target);
    else if (done.includes(step) && step.action === 'created') fs.rmSync(step.target);
    else for (const leftover of [step.temporary, step.backup]) if (leftover) fs.rmSync(leftover, { force: true });
  }
}

/** Makes the renames survive a power cut. Windows cannot open a folder, and doesn't need it. */
function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const handle = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(handle);
  } finally {
    fs.closeSync(handle);
  }
}
