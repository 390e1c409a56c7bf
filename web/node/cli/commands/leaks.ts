import { findRooms, type Leak, type Room } from 'basewright';
import type { Command } from 'commander';
import { count, print, section, table } from '../../terminal.js';
import {
  type AnalysisOptions,
  analysisCommand,
  andMore,
  baseNumbered,
  guessNote,
  openSubject,
  pieceCells,
  place,
} from '../analysis.js';
import { wholeNumber } from '../numbers.js';

interface Options extends AnalysisOptions {
  base?: number;
  top: number;
}

export function addLeaks(program: Command): void {
  analysisCommand(program, 'leaks', 'find the rooms, and the storage that can be reached without breaking anything')
    .option('--base <number>', 'only this base, as "basewright bases" numbers them', wholeNumber)
    .option('--top <count>', 'how many leaks and rooms to list', wholeNumber, 20)
    .action(run);
}

async function run(path: string, options: Options): Promise<void> {
  const subject = await openSubject(path, options);
  const { world, guessed } = subject;
  const enclosure = findRooms(world, options.base === undefined ? undefined : baseNumbered(world, options.base).pieces);
  const { rooms, leaks, unknown } = enclosure;
  const sealed = rooms.filter((room) => room.sealed).sort((a, b) => b.storage.length - a.storage.length);

  const leakRow = ({ id, path: way }: Leak) => [
    ...pieceCells(world, id),
    way.length > 1 ? `in through ${place(way[1])}` : 'has no roof over it',
  ];
  const roomRow = ({ volume, center, storage }: Room) => [
    Math.round(volume),
    `m³ at ${place(center)}`,
    storage.length > 0 ? `${count(storage.length, 'container')}, such as #${storage[0]}` : '',
  ];
  const listed = <T>(all: T[], row: (entry: T) => (string | number)[]): string[] => [
    ...table(all.slice(0, options.top).map(row)),
    ...andMore(all.length, options.top),
  ];
  print(options, { guessed, ...enclosure }, () => [
    `${count(leaks.length, 'leak')}, ${count(sealed.length, 'sealed room')}, ${count(rooms.length - sealed.length, 'room')} with gaps`,
    ...section('Storage that can be reached from outside', listed(leaks, leakRow)),
    ...section('Sealed rooms', listed(sealed, roomRow)),
    ...(unknown > 0 ? ['', `${count(unknown, 'structure')} of unknown shape may close some gaps.`] : []),
    ...guessNote(subject),
  ]);
}
