/** What the commands that analyse a world share. */
import { type Base, type BillLine, findBases, guessItems, type PieceId, type Vec3, type World } from 'basewright';
import type { Command } from 'commander';
import { misuse } from '../failure.js';
import { type InputOptions, openInput } from '../input/open.js';
import { clearProgress, count, formatNumber, printable, progress, table } from '../terminal.js';
import { INPUT_HELP, withInputOptions } from './input-options.js';

export interface AnalysisOptions extends InputOptions {
  guess: boolean;
}

export interface Subject {
  world: World;
  /** How many items have a guessed definition. */
  guessed: number;
}

export function analysisCommand(program: Command, name: string, description: string): Command {
  const command = program.command(name).description(description).argument('<input>', INPUT_HELP);
  return withInputOptions(command).option('--no-guess', "don't guess the shapes of unknown mod items");
}

export async function openSubject(path: string, options: AnalysisOptions): Promise<Subject> {
  const { world } = await openInput(path, options);
  progress('Analysing');
  const guesses = options.guess ? guessItems(world).filter(({ confidence }) => confidence > 0) : [];
  if (guesses.length > 0) world.setCatalog(world.catalog.with(guesses));
  return { world, guessed: guesses.length };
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

/** It may well go to a terminal, so control characters in names are spelt out. */
export function printCsv(csv: string): void {
  clearProgress();
  process.stdout.write(csv.split('\r\n').map(printable).join('\r\n'));
}

export const billRows = (lines: readonly BillLine[]): string[] => table(lines.map((line) => [line.count, line.name]));
