import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { NamedFile } from 'basewright';
import { ServerError } from '../error.js';
import { Failure } from '../failure.js';
import { finishWriteIn } from '../input/current.js';
import { remove, rename, syncFolder, writeSynced } from '../storage/files.js';
import { HEADER_BYTES, headerFor } from '../storage/journal-format.js';
import { lockUntilExit } from '../storage/process-lock.js';
import { isSnapshot, journalOf, readLatest } from '../storage/recovery.js';
import { dropNote, lockFolder, type Move, move, writeNote } from '../storage/swap.js';
import { progress } from '../terminal.js';

export interface WritePlan {
  /** They are all in one folder. */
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

interface Step extends Written, Move {
  /** What the target holds, with the changes in its journal. */
  old: Buffer | null;
}

/**
 * Writes all the files or none. Each goes to a temporary file, is synced and read back, and only then takes the place
 * of the old one, which is kept as a backup.
 */
export async function writeAtomically(plan: WritePlan): Promise<Written[]> {
  const folder = dirname(plan.files[0].path);
  fs.mkdirSync(folder, { recursive: true });
  fs.accessSync(folder, fs.constants.W_OK);
  await finishWriteIn(folder);
  for (const { path, bytes } of plan.files) {
    const target = targetOf(path);
    if (isSnapshot(bytes) || fs.existsSync(journalOf(target))) await lockUntilExit(target);
  }
  const unlock = plan.files.length + (plan.remove?.length ?? 0) > 1 ? await lockFolder(folder) : null;
  // A listener runs only once the code below is through, so these signals wait for it.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.kill(process.pid, signal));
  try {
    return write(plan, folder).map(({ path, action, backup }) => ({ path, action, ...(backup && { backup }) }));
  } finally {
    unlock?.();
  }
}

function write(plan: WritePlan, folder: string): Step[] {
  const steps: Step[] = [];
  const done: Step[] = [];
  try {
    for (const file of plan.files) stage(file, steps);
    for (const path of plan.remove ?? []) steps.push({ path, target: path, action: 'removed', old: readOld(path) });
    progress('Reading back what was written');
    plan.verify(plan.files.map((file, index) => readBack(file, steps[index] as Step)));
    refuseIfChanged(steps, plan.originals ?? []);
    const changes = steps.filter(({ action }) => action !== 'unchanged');
    // The backups of one write have one time in their names, by which they are found together.
    const now = new Date();
    for (const step of changes) backUp(step, now);
    changes.forEach(markJournalSpent);
    if (changes.length > 1) writeNote(fs.realpathSync(folder), changes);
    for (const step of changes) {
      move(step);
      done.push(step);
    }
  } catch (error) {
    rollBack(steps, done);
    dropNote(folder);
    throw error;
  }
  for (const changed of new Set(done.map(({ target }) => dirname(target)))) syncFolder(changed);
  for (const { target } of done) for (const suffix of ['', '.next']) remove(journalOf(target) + suffix);
  dropNote(folder);
  return steps;
}

/** Where the links in a path lead. */
function targetOf(path: string): string {
  return fs.existsSync(path) ? fs.realpathSync(path) : join(fs.realpathSync(dirname(path)), basename(path));
}

/** A journal that cannot be read, or belongs to another world, may be all that is left of somebody's work. */
function readOld(target: string): Buffer | null {
  try {
    return readLatest(target);
  } catch (error) {
    throw error instanceof ServerError ? new Failure(error.code, `Nothing was written. ${error.message}`) : error;
  }
}

function stage({ path, bytes }: NamedFile, steps: Step[]): void {
  progress(`Writing ${path}`);
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (status && !status.isFile()) throw new Failure('notAFile', `${path} is in the way, and is not a file`);
  const target = targetOf(path);
  const old = readOld(target);
  if (old?.equals(bytes) && !fs.existsSync(journalOf(target))) {
    steps.push({ path, target, old, action: 'unchanged' });
    return;
  }
  const temporary = join(dirname(target), `.${basename(target)}.${process.pid}.tmp`);
  steps.push({ path, target, temporary, old, action: old ? 'replaced' : 'created' });
  fs.writeFileSync(temporary, bytes, { flush: true });
  if (!status) return;
  fs.chmodSync(temporary, status.mode);
  // Run as root, this would otherwise leave a file that the server's own account cannot write.
  if (process.getuid?.() === 0) fs.chownSync(temporary, status.uid, status.gid);
}

function readBack(file: NamedFile, step: Step): NamedFile {
  const bytes = fs.readFileSync(step.temporary ?? step.target);
  if (!bytes.equals(file.bytes)) throw new Failure('writeFailed', `${file.path} did not read back as it was written`);
  return { path: file.path, bytes };
}

function refuseIfChanged(steps: readonly Step[], originals: readonly NamedFile[]): void {
  const now = new Map(steps.map(({ target, old }) => [target, old]));
  for (const { path, bytes } of originals) {
    const old = now.get(targetOf(path));
    if (old === undefined || old?.equals(bytes)) continue;
    throw new Failure('changedOnDisk', `${path} has changed since it was read. Stop the server, and try again`);
  }
}

/** The game deletes files that end in `~`, and reads those that end in `-backup.dat`. */
function backUp(step: Step, now: Date): void {
  if (!step.old) return;
  const time = now.toISOString().slice(0, 19).replaceAll(':', '-');
  let backup = `${step.target}.${time}.bak`;
  for (let copy = 2; fs.existsSync(backup); copy++) backup = `${step.target}.${time}.${copy}.bak`;
  step.backup = backup;
  fs.writeFileSync(backup, step.old, { flag: 'wx', flush: true, mode: fs.statSync(step.target).mode });
}

/** As a server does before a snapshot: after a crash, this tells a spent journal from another world's. */
function markJournalSpent({ target, temporary, old }: Step): void {
  const journal = journalOf(target);
  if (!temporary || !fs.existsSync(journal)) return;
  // One that is spent already would lose its mark.
  if (!old || !headerFor(fs.readFileSync(target)).equals(fs.readFileSync(journal).subarray(0, HEADER_BYTES)))
    remove(journal);
  else writeSynced(`${journal}.next`, headerFor(fs.readFileSync(temporary)));
  syncFolder(dirname(journal));
}

function rollBack(steps: readonly Step[], done: readonly Step[]): void {
  for (const step of steps) {
    if (done.includes(step) && step.backup) rename(step.backup, step.target);
    else if (done.includes(step)) remove(step.target);
    else for (const leftover of [step.temporary, step.backup]) if (leftover) remove(leftover);
  }
}
