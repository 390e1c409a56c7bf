/** The older save that the open one is compared with. */
import { signal } from '@preact/signals';
import { findLiveWorld, findWorlds, isRelevantFile, openFiles, unpackArchives, World } from 'basewright';
import type { Planner } from '../../state/planner.js';
import { type PlanInfo, readPlan } from '../../state/plans/store.js';
import { planName } from '../files/naming.js';
import { chooseFiles, type GivenFile, given, readGiven } from '../files/picking.js';
import { askWhich } from '../files/questions.js';

export interface Older {
  name: string;
  world: World;
  /** Tells it from those before it. */
  serial: number;
}

const BACKUP = /^(structures|barricades)(?:-backup\.dat|\.dat~|\.dat.*\.bak)$/i;

export const older = signal<Older | null>(null);
let serial = 0;
let stopWatching: (() => void) | undefined;

export function forgetOlder(): void {
  const world = older.peek()?.world;
  stopWatching?.();
  older.value = null;
  world?.free();
}

/** It is held until another plan is opened. */
function hold(planner: Planner, name: string, world: World): void {
  forgetOlder();
  const session = planner.session.peek();
  older.value = { name, world, serial: ++serial };
  stopWatching = planner.session.subscribe((open) => open !== session && forgetOlder());
}

/** Backups such as `Structures.dat~` are read as what they are backups of. */
function underOwnNames(files: GivenFile[]): GivenFile[] {
  const renamed = files.map((file) => ({ ...file, path: file.path.replace(BACKUP, '$1.dat') }));
  if (new Set(renamed.map(({ path }) => path.toLowerCase())).size === files.length) return renamed;
  throw new Error('These files are from several saves. Choose one of structures and one of barricades.');
}

export async function chooseOlder(planner: Planner, what: 'files' | 'folder'): Promise<void> {
  const chosen = (await chooseFiles({ multiple: true, webkitdirectory: what === 'folder' })).map(given);
  if (chosen.length === 0) return;
  await planner.status.work('Reading the older save', async () => {
    const wanted = what === 'files' ? underOwnNames(chosen) : chosen.filter(({ path }) => isRelevantFile(path));
    const files = await unpackArchives(await readGiven(wanted));
    const worlds = findWorlds(files.map(({ path }) => path));
    const names = worlds.map(({ name }) => name);
    const name =
      worlds.length > 1 ? (findLiveWorld(worlds, files)?.name ?? (await askWhich('world', names))) : names[0];
    if (worlds.length > 1 && name === undefined) return;
    // With the open save's items, so that its mods need not be given twice.
    const opened = openFiles(files, { name, catalog: planner.world.catalog });
    hold(planner, opened.name === '.' ? 'the older save' : planName(opened), opened.world);
  });
}

export function takeOlder(planner: Planner, { id, name }: PlanInfo): Promise<void> {
  return planner.status.work(`Opening ${name}`, async () => {
    const { blob } = await readPlan(id);
    hold(planner, name, World.load(blob, { catalog: planner.world.catalog, terrain: null }));
  });
}
