import {
  BasewrightError,
  type FoundWorld,
  findLiveWorld,
  findWorlds,
  guessItems,
  type NamedFile,
  type Opened,
  openFiles,
  unpackArchives,
  World,
} from 'basewright';
import type { OpenedKit } from '../../state/kit.js';
import { bareLevel, type Level } from '../../state/level.js';
import { fromFragment } from '../../state/plans/link.js';
import { askToPersist } from '../../state/plans/store.js';
import { HISTORY } from '../../state/session.js';
import type { Report } from '../../state/status.js';
import { ask } from '../controls/Dialog.js';
import type { Workbench } from '../workbench.js';
import { journalProblems, toSeeAll } from './journals.js';
import { findKitFiles } from './kit-files.js';
import { chooseKit, sayIfModelsAreMissing, startWithKit } from './kits.js';
import { planName } from './naming.js';
import {
  canMatter,
  chooseFiles,
  type GivenFile,
  given,
  isJournal,
  isMapPart,
  isModelPart,
  readGiven,
} from './picking.js';
import { askToRecover, askToUseBackup, askWhich } from './questions.js';
import { ReportDialog } from './ReportDialog.js';

const NOTHING_TO_OPEN = 'There is no plan, save or kit in that folder.';

export async function chooseAndOpen(workbench: Workbench, what: 'files' | 'folder'): Promise<void> {
  const files = (await chooseFiles({ multiple: true, webkitdirectory: what === 'folder' })).map(given);
  if (files.length > 0)
    await openGiven(workbench, what === 'folder' ? files.filter(({ path }) => canMatter(path)) : files);
}

/**
 * Works out what the files are. A world or a kit among them becomes a new plan; item files, a config or a map
 * alone go to the open one.
 */
export async function openGiven(workbench: Workbench, files: GivenFile[]): Promise<void> {
  await workbench.planner.status.work('Reading the files', async (report) => {
    const all = await unpackArchives(await readGiven(withoutCompanions(files), report));
    if (all.length === 0) throw new Error(NOTHING_TO_OPEN);
    const kits = findKitFiles(all);
    const read = all.filter((file) => !kits.includes(file));
    const worlds = findWorlds(read.map(({ path }) => path)).filter(({ format }) => !kits[0] || format !== 'records');
    if (kits[0]) await report('Loading the kit');
    const kit = kits[0] && (await chooseKit(kits, files));
    if (kits[0] && !kit) return;
    if (kit && worlds.length === 0) return startWithKit(workbench, kit);
    if (worlds.length === 0 && (await (await import('./additions.js')).addToPlan(workbench, read, files))) return;

    const names = worlds.map(({ name }) => name);
    const name = worlds.length > 1 ? (findLiveWorld(worlds, read)?.name ?? (await askWhich('world', names))) : names[0];
    if (worlds.length > 1 && name === undefined) return;
    await report('Loading the world');
    const opened = await openOrRecover(read, worlds[names.indexOf(name ?? '')]);
    if (!opened) return;
    if (opened.format === 'blob') opened.report.problems.push(...(await journalProblems(opened.name, files)));
    let level = bareLevel(opened.world);
    if (level) {
      const { found, problems } = await (await import('./level.js')).levelWith(opened, worlds.length <= 1, read, files);
      level = { ...level, ...found };
      opened.report.problems.push(...problems);
    }
    await adopt(workbench, opened, kit, level, report);
  });
}

/** Models, a map's parts and journals belong to another file, and are not read before that is. Alone, they get a message. */
function withoutCompanions(files: GivenFile[]): GivenFile[] {
  const others = files.filter(({ path }) => !isModelPart(path) && !isMapPart(path) && !isJournal(path));
  if (others.length > 0) return others;
  const journal = files.find(({ path }) => isJournal(path))?.path;
  if (journal)
    throw new Error(`${journal} holds a server’s latest changes. ${toSeeAll(journal.replace(/\.journal$/i, ''))}`);
  if (files.some(({ path }) => /\.gl(tf|b)$/i.test(path)))
    throw new Error('These models came without a kit file, which says what each piece is. Drop the folder with both.');
  if (files.some(({ path }) => isMapPart(path)))
    throw new Error('This is only a part of a map. Drop the map’s whole folder, with its Level.dat.');
  if (files.length === 0) throw new Error(NOTHING_TO_OPEN);
  return files.slice(0, 1);
}

async function adopt(
  workbench: Workbench,
  opened: Opened,
  kit: OpenedKit | undefined,
  level: Level | null,
  report: Report,
): Promise<void> {
  if (kit) opened.world.setCatalog(kit.catalog);
  if (opened.format !== 'blob') await applyGuesses(opened.world, report);
  await report('Finding the bases');
  if (!(await workbench.library.adopt(opened.world, planName(opened), kit, level))) return;
  workbench.welcomed.value = true;
  askToPersist();
  sayIfModelsAreMissing(workbench);
  if (opened.format !== 'blob' || opened.report.problems.length > 0) {
    ask(() => <ReportDialog opened={opened} level={level} />);
  }
}

/** Opens the plan in the address's fragment. */
export async function openLink(workbench: Workbench): Promise<void> {
  await workbench.planner.status.work('Opening the link', async () => {
    const { name, blob } = fromFragment(location.hash);
    if (await workbench.library.adopt(World.load(blob, { history: HISTORY }), name)) await forgetAddress(workbench);
    sayIfModelsAreMissing(workbench);
  });
}

/** Opens a file from the server that the planner came from. */
export async function openFromAddress(workbench: Workbench, address: string): Promise<void> {
  const file = await workbench.planner.status.work('Fetching the world', async () => {
    const url = new URL(address, location.href);
    if (url.origin !== location.origin) throw new Error('The planner opens only files from its own server.');
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${address} could not be fetched: the server answered ${response.status}.`);
    return { path: decodeURIComponent(url.pathname.split('/').at(-1) ?? ''), content: await response.blob() };
  });
  if (!file) return;
  await openGiven(workbench, [file]);
  await forgetAddress(workbench);
}

/** Once the plan is stored, a reload should bring back the edits, not open the source again. */
async function forgetAddress({ library }: Workbench): Promise<void> {
  if (await library.autosave.peek()?.flush()) history.replaceState(null, '', location.pathname);
}

async function openOrRecover(files: NamedFile[], found: FoundWorld | undefined): Promise<Opened | undefined> {
  const { name, format } = found ?? {};
  const recover = (): Opened => openFiles(files, { name, history: HISTORY, recover: true, useBackup: true });
  let opened: Opened;
  try {
    opened = openFiles(files, { name, history: HISTORY });
  } catch (error) {
    // Plans and JSON records are whole or not at all; only the game's files can be recovered.
    const isRecoverable = format
      ? format === 'gameSave' || format === 'regionFiles'
      : !/\.(bwld|json)/i.test(files[0].path);
    if (!(error instanceof BasewrightError && error.code === 'corrupt' && isRecoverable)) throw error;
    return (await askToRecover(error.message)) ? recover() : undefined;
  }
  const lost = opened.missing.filter(({ restored }) => !restored).map((file) => file.name);
  const usesBackup = lost.length > 0 && (await askToUseBackup(lost));
  if (usesBackup === false) return opened;
  opened.world.free();
  return usesBackup ? recover() : undefined;
}

/** Gives unknown mod items the shapes that their places suggest. */
async function applyGuesses(world: World, report: Report): Promise<void> {
  await report('Guessing the shapes of unknown items');
  const guesses = guessItems(world).filter(({ confidence }) => confidence > 0);
  if (guesses.length > 0) world.setCatalog(world.catalog.with(guesses));
}
