/** What the commands that analyse a world share. */
import {
  type Base,
  type BillLine,
  findBases,
  guessItems,
  type PieceId,
  type Problem,
  type Vec3,
  type World,
} from 'basewright';
import type { Command } from 'commander';
import { Failure, misuse } from '../failure.js';
import { readMapIn } from '../input/map.js';
import { type Input, type InputOptions, openInput } from '../input/open.js';
import { clearProgress, count, formatNumber, notify, printable, progress, table } from '../terminal.js';
import { INPUT_HELP, withInputOptions } from './input-options.js';

export interface AnalysisOptions extends InputOptions {
  guess: boolean;
  /** The folder of a map, whose terrain the world gets. */
  map?: string;
}

export interface Subject extends Input {
  /** How many items have a guessed definition. */
  guessed: number;
}

export function analysisCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description).argument('<input>', INPUT_HELP);
  return withInputOptions(command).option('--no-guess', "don't guess the shapes of unknown mod items");
}

export async function openSubject(path: string, options: AnalysisOptions): Promise<Subject> {
  const input = await openInput(path, options);
  const { world } = input;
  if (options.map !== undefined) {
    const { terrain } = await readMapIn(options.map, input);
    if (!terrain) throw new Failure('wrongFormat', `The map in ${options.map} has no terrain`);
    world.setTerrain(terrain);
  }
  progress('Analysing');
  const guesses = options.guess ? guessItems(world).filter(({ confidence }) => confidence > 0) : [];
  if (guesses.length > 0) world.setCatalog(world.catalog.with(guesses));
  return { ...input, guessed: guesses.length };
}

export function guessNote({ guessed }: Subject): string[] {
  return guessed > 0
    ? ['', `The shapes of ${count(guessed, 'mod item')} are guesses. Give their files with --items.`]
    : [];
}

/** The base with this number, as `basewright bases` lists them. */
export function baseNumbered(world: World, number: number): Base {
  const bases = findBases(world);
  if (number < 1 || number > bases.length) throw misuse(`There is no base ${number}: the world has ${bases.length}.`);
  return bases[number - 1];
}

export const place = (point: Vec3): string => point.map((value) => Math.round(value) + 0).join(', ');

/** A piece's id, name and place, for a table. */
export function pieceCells(world: World, id: PieceId): string[] {
  const piece = world.get(id);
  const name = piece && (world.catalog.get(piece.item)?.name ?? piece.item);
  return [`#${id}`, name ?? '', piece ? `at ${place(piece.position)}` : ''];
}

export function andMore(total: number, shown: number): string[] {
  return total > shown ? [`  and ${formatNumber(total - shown)} more; --top shows more, and --json all`] : [];
}

/** A table of the first few of a list, or nothing for an empty one. */
export function topTable<T>(
  headings: string[] | null,
  all: readonly T[],
  row: (each: T) => (string | number)[],
  top: number,
): string[] {
  const rows = all.slice(0, top).map(row);
  return [...table(headings && rows.length > 0 ? [headings, ...rows] : rows), ...andMore(all.length, top)];
}

/** It may well go to a terminal, so control characters in names are spelt out. Problems go to standard error. */
export function printCsv(csv: string, problems: readonly Problem[] = []): void {
  for (const { message } of problems) notify(message);
  clearProgress();
  process.stdout.write(csv.split('\r\n').map(printable).join('\r\n'));
}

export const billRows = (lines: readonly BillLine[]): string[] => table(lines.map((line) => [line.count, line.name]));
