import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import {
  exportLosses,
  type Format,
  findWorlds,
  type Loss,
  type NamedFile,
  openFiles,
  type Problem,
  summarize,
  writeGameSave,
  writeRegionFiles,
} from 'basewright';
import { type Command, Option } from 'commander';
import { Failure, misuse } from '../failure.js';
import type { Input } from '../input/open.js';
import { isDate, problemLines, progress, section } from '../terminal.js';
import { type Written, writeAtomically } from './atomic-write.js';

export interface OutputOptions {
  lossy?: boolean;
  dropPieces?: boolean;
  upgrade?: boolean;
  force?: boolean;
}

/** A file, or a folder for the formats that have several. Null stands for where the input came from. */
export interface Destination {
  format: Format;
  path: string | null;
}

export interface Saved {
  written: Written[];
  /** What was left out, with leave. */
  losses: Loss[];
  warnings: Problem[];
}

export const FORMAT_NAMES: Record<Format, string> = {
  blob: 'Basewright world',
  gameSave: 'Unturned save',
  regionFiles: 'region files',
  records: 'JSON records',
};
const SAVE_NAMES = { structures: 'Structures.dat', barricades: 'Barricades.dat' } as const;
const LOSS_FLAGS = { lossy: '--lossy', dropPieces: '--drop-pieces' } as const;

/** The format that a path's name implies, if any. */
export function formatOfPath(path: string): Format | undefined {
  if (/\.bwld$/i.test(path)) return 'blob';
  if (/\.json$/i.test(path)) return 'records';
  return /\.dat$/i.test(path) ? 'gameSave' : undefined;
}

export interface ChangeOptions {
  write?: boolean;
  out?: string;
}

/** Adds the options of a command that only reports without them. */
export function withChangeOptions(command: Command, changed = 'the input'): Command {
  return command
    .addOption(new Option('--write', `change ${changed} in place, keeping a backup`).conflicts('out'))
    .option('--out <path>', 'write the result to this folder or file');
}

/** How the report of such a command ends. */
export function outcomeLines(saved: Saved | null): string[] {
  return saved
    ? savedLines(saved)
    : ['', 'Nothing was changed. Stop the server and add --write, or give --out <folder>.'];
}

/** For the commands that only report unless given `--write` or `--out`. */
export function destinationOf(input: Input, options: ChangeOptions): Destination | null {
  if (options.out) return { format: formatOfPath(options.out) ?? input.format, path: options.out };
  if (!options.write) return null;
  if (input.archived) throw misuse('Files inside a zip cannot be changed in place. Give --out <folder>');
  return { format: input.format, path: null };
}

export async function save(input: Input, to: Destination, options: OutputOptions): Promise<Saved> {
  progress(`Checking what fits in the ${FORMAT_NAMES[to.format]}`);
  const version = options.upgrade ? 'latest' : 'same';
  const losses = exportLosses(input.world, to.format, { version });
  refuseLosses(losses, to, options);

  const { files, warnings } = encode(input, to, options);
  const dropped = losses.flatMap((loss) => (loss.option === 'dropPieces' ? loss.pieces : [])).length;
  const written = await writeAtomically({
    files: files.map(({ path, bytes }) => ({ path, bytes })),
    remove: to.format === 'regionFiles' ? staleRegionFiles(files) : [],
    originals: input.archived ? [] : input.files,
    verify(readBack) {
      const named = readBack.map(({ bytes }, index) => ({ path: files[index]?.name ?? '', bytes }));
      const { world } = openFiles(named, { catalog: input.world.catalog });
      const isWhole = world.size === input.world.size - dropped;
      world.free();
      if (!isWhole) throw new Failure('writeFailed', 'What was written did not read back the same');
    },
  });
  return { written, losses, warnings };
}

export function savedLines({ written, losses, warnings }: Saved): string[] {
  const describe = ({ path, action, backup }: Written): string =>
    `  ${action.padEnd(9)} ${path}${backup ? ` (the old one is ${basename(backup)})` : ''}`;
  return [
    ...section('Left out', problemLines(losses)),
    ...section('Warnings', problemLines(warnings)),
    ...section('Files', written.map(describe)),
  ];
}

/** Each with the flag that allows it. */
export const lossLines = (losses: readonly Loss[]): string[] =>
  losses.map((loss) => `  - ${loss.message} (${LOSS_FLAGS[loss.option]})`);

/** Ways to lose nothing. */
export function lossAdvice(losses: readonly Loss[], format: Format): string[] {
  const needs = (option: Loss['option']): boolean => format === 'gameSave' && losses.some((it) => it.option === option);
  return [
    ...(needs('dropPieces')
      ? ["Old saves name items by number and new ones by GUID. The mods' files, with --items, give both"]
      : []),
    ...(needs('lossy') ? ['If the save has an old version, --upgrade writes the latest, which holds more'] : []),
  ];
}

function refuseLosses(losses: Loss[], to: Destination, options: OutputOptions): void {
  const refused = losses.filter((loss) => !options[loss.option]);
  if (refused.length === 0) return;
  const flags = [...new Set(refused.map((loss) => LOSS_FLAGS[loss.option]))].join(' and ');
  const message = [
    `Nothing was written, because the ${FORMAT_NAMES[to.format]} cannot hold all of this world:`,
    ...lossLines(refused),
    ...lossAdvice(refused, to.format),
    `With ${flags}, convert and copy-base write it without these. A .bwld file holds everything`,
  ];
  throw new Failure('notRepresentable', message.join('\n'), { losses: refused });
}

/** A file with the name that tells its format, and the path that it goes to. */
interface Output extends NamedFile {
  name: string;
}

function encode(input: Input, to: Destination, options: OutputOptions): { files: Output[]; warnings: Problem[] } {
  progress(`Encoding the ${FORMAT_NAMES[to.format]}`);
  const { world } = input;
  const losses = { lossy: options.lossy ?? false, dropPieces: options.dropPieces ?? false };
  const source = input.paths[0] ?? '';
  const single = (name: string, bytes: Uint8Array): { files: Output[]; warnings: Problem[] } => {
    const path = to.path ?? source;
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return { files: [{ name, path: isFolder ? join(path, name) : path, bytes }], warnings: [] };
  };
  switch (to.format) {
    case 'blob':
      return single('world.bwld', world.save());
    case 'records':
      return single('records.json', encodeRecords(world.collectRecords()));
    case 'regionFiles': {
      const { files } = writeRegionFiles(world, losses);
      const folder = to.path ?? dirname(source);
      const pathOf = pathsIn(folder);
      return { files: files.map(({ path, bytes }) => ({ name: path, path: pathOf(path), bytes })), warnings: [] };
    }
    case 'gameSave': {
      // With today's date on it, the game would take old pieces for abandoned.
      const now = input.format !== 'gameSave' && isDate(world.time) ? world.time : undefined;
      const saved = writeGameSave(world, { ...losses, version: options.upgrade ? 'latest' : 'same', now });
      return {
        files: placeSaveFiles(input, to.path, saved, options),
        warnings: saved.problems.filter(({ path }) => path),
      };
    }
  }
}

/** One record a line, joined as bytes: a large world is longer than a string can be. */
function encodeRecords(records: readonly object[]): Uint8Array {
  const line = (record: object, index: number): Buffer => Buffer.from(`${index ? ',' : ''}\n${JSON.stringify(record)}`);
  return Buffer.concat([Buffer.from('['), ...records.map(line), Buffer.from('\n]\n')]);
}

function placeSaveFiles(
  input: Input,
  destination: string | null,
  saved: { structures?: Uint8Array; barricades?: Uint8Array },
  options: OutputOptions,
): Output[] {
  const kinds = (['structures', 'barricades'] as const).filter((kind) => saved[kind]);
  if (kinds.length === 0) throw new Failure('nothingToWrite', 'The world is empty, so there is no file to write');
  const isFile = destination !== null && /\.dat$/i.test(destination);
  if (isFile && kinds.length > 1) throw misuse('This world has both save files, so the output must be a folder');

  const versionsRead = summarize(input.world).save;
  return kinds.map((kind) => {
    const name = SAVE_NAMES[kind];
    const folder = destination ?? dirname(input.paths[0] ?? '');
    const path = isFile ? destination : (destination === null && input.saveFiles[kind]) || pathsIn(folder)(name);
    const isOtherKind = basename(path).toLowerCase() === (kind === 'structures' ? 'barricades.dat' : 'structures.dat');
    if (isOtherKind) throw misuse(`This world is a ${name}, so it cannot be written as ${basename(path)}`);
    if (versionsRead[kind] === null && existsSync(path) && !options.force) {
      const advice = 'To add a base to a save, use copy-base. To replace the file, convert with --force';
      throw new Failure('wouldReplace', `${path} exists, and this world was not read from it. ${advice}`);
    }
    return { name, path, bytes: saved[kind] as Uint8Array };
  });
}

/** Paths in a folder, spelt as the files there already are. */
function pathsIn(folder: string): (name: string) => string {
  const existing = new Map((existsSync(folder) ? readdirSync(folder) : []).map((name) => [name.toLowerCase(), name]));
  return (name) => join(folder, existing.get(name.toLowerCase()) ?? name);
}

function staleRegionFiles(files: readonly NamedFile[]): string[] {
  const folder = dirname(files[0]?.path ?? '');
  if (!existsSync(folder)) return [];
  const fresh = new Set(files.map((file) => resolve(file.path)));
  const worlds = findWorlds(readdirSync(folder).map((name) => join(folder, name)));
  const existing = worlds.filter((world) => world.format === 'regionFiles').flatMap((world) => world.paths);
  return existing.filter((path) => !fresh.has(resolve(path)));
}
