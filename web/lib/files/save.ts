/** Opens a game save from the files of its folder, among which may be the game's backups. */
import { BasewrightError } from '../error.js';
import type { WorldOptions } from '../options.js';
import type { NamedFile } from '../types.js';
import { naming } from './blame.js';
import { type GameSave, type Import, readGameSave } from './game.js';
import { backupKindOf, nameOf, type SaveKind, saveKindOf } from './names.js';

/** A save file that is gone, as after a crash between the two steps of saving. */
export interface MissingFile {
  /** `Structures.dat` or `Barricades.dat`. */
  name: string;
  /** The path of the game's backup of it. */
  backup: string;
  /** Whether the world has the backup's pieces. */
  restored: boolean;
}

interface OpenedSave extends Import {
  saveFiles: Partial<Record<SaveKind, string>>;
  hasBackup: boolean;
  missing: MissingFile[];
}

type ByKind = Partial<Record<SaveKind, NamedFile>>;

const KINDS = ['structures', 'barricades'] as const;
const NAMES = { structures: 'Structures.dat', barricades: 'Barricades.dat' } as const;

export function openSave(
  files: NamedFile[],
  given: WorldOptions,
  { recover, useBackup }: { recover?: boolean; useBackup?: boolean },
): OpenedSave {
  const [saves, backups] = [pick(files, saveKindOf), pick(files, backupKindOf)];
  const read = (chosen: ByKind): OpenedSave => {
    const backup = useBackup ? bytesOf(backups) : undefined;
    const { world, report } = readGameSave(bytesOf(chosen), { ...given, recover, backup });
    const missing = KINDS.flatMap((kind) =>
      backups[kind] && !saves[kind]
        ? [{ name: NAMES[kind], backup: backups[kind].path, restored: kind in chosen }]
        : [],
    );
    const hasBackup = missing.length > 0 || report.damage.some(({ path }) => (saveKindOf(path) ?? '') in backups);
    report.problems.unshift(...missing.map((file) => ({ path: file.name, message: describe(file) })));
    return { world, report, saveFiles: pathsOf(chosen), hasBackup, missing };
  };
  const [hasSaves, hasBackups] = [saves, backups].map((found) => Object.keys(found).length > 0);
  // What a backup restores belongs under the save's own name, so the backup is not among the `saveFiles`.
  if (hasBackups && recover && useBackup) return { ...read({ ...backups, ...saves }), saveFiles: pathsOf(saves) };
  if (hasSaves || hasBackups) return read(hasSaves ? saves : backups);
  return naming(files[0].path, () => readRenamed(files[0], read));
}

function readRenamed(file: NamedFile, read: (files: ByKind) => OpenedSave): OpenedSave {
  const [likelier, other] = /barricade/i.test(nameOf(file.path)) ? [...KINDS].reverse() : KINDS;
  try {
    return read({ [likelier]: file });
  } catch (error) {
    if (!(error instanceof BasewrightError && error.code === 'wrongFormat')) throw error;
    if (error.message.includes('swapped')) return read({ [other]: file });
    throw new BasewrightError('wrongFormat', error.message.replace(/^.*? save file/, 'it is not a save or a world'));
  }
}

/** The shortest name wins: "Structures.dat" over "Structures (1).dat", and today's kind of backup over the older. */
function pick(files: NamedFile[], kindOf: (path: string) => SaveKind | undefined): ByKind {
  const longestFirst = [...files].sort((a, b) => a.path.length - b.path.length).reverse();
  return Object.fromEntries(longestFirst.filter(({ path }) => kindOf(path)).map((file) => [kindOf(file.path), file]));
}

function describe({ name, backup, restored }: MissingFile): string {
  const outcome = restored
    ? 'which was read instead'
    : 'which the game never reads: it starts without those pieces, and its first save deletes the backup';
  return `${name} is missing, but has a backup, ${nameOf(backup)}, ${outcome}`;
}

function bytesOf(files: ByKind): GameSave {
  return { structures: files.structures?.bytes, barricades: files.barricades?.bytes };
}

function pathsOf(files: ByKind): OpenedSave['saveFiles'] {
  return Object.fromEntries(KINDS.flatMap((kind) => (files[kind] ? [[kind, files[kind].path]] : [])));
}
