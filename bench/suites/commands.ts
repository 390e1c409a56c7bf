/** A server owner's commands beside `inspect`, each as a whole run of the command line. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { countContents, type GameSave, prune, readGameSave, writeGameSave } from 'basewright';
import { median, type Suite } from '../bench.js';

const COMMAND = resolve('dist/node/cli/main.js');

function writeLevel(
  folder: string,
  { structures = new Uint8Array(), barricades = new Uint8Array() }: GameSave,
): string {
  mkdirSync(folder);
  writeFileSync(join(folder, 'Structures.dat'), structures);
  writeFileSync(join(folder, 'Barricades.dat'), barricades);
  return folder;
}

/** Seconds by the clock, since the work is another process's. */
function timeCommand(args: string[], expected: string): number {
  const started = performance.now();
  const printed = execFileSync(process.execPath, [COMMAND, ...args], { encoding: 'utf8', stdio: 'pipe' });
  const seconds = (performance.now() - started) / 1e3;
  assert(printed.replaceAll(',', '').includes(expected), `${args[0]} did not print "${expected}"`);
  return seconds;
}

const suite: Suite = (bench) => {
  const files = bench.realFiles();
  if (!files) return [];
  const { name, ...save } = files;
  const { world } = readGameSave(save);
  const [commonest] = countContents(world).items;
  const destroyed = world.ids().filter((id) => id % 10 === 0);
  prune(world, destroyed);
  const older = writeLevel(join(bench.folder, 'older'), save);
  const newer = writeLevel(join(bench.folder, 'newer'), writeGameSave(world));

  const rounds = Array.from({ length: bench.short ? 1 : 7 }, () => [
    timeCommand(['inspect', older], 'Top owners'),
    timeCommand(['find', older, '--item', String(commonest.id)], `Found ${commonest.count} ×`),
    timeCommand(['diff', older, newer], ` ${destroyed.length} destroyed`),
  ]);
  const [inspect, find, diff] = [0, 1, 2].map((side) => median(rounds.map((round) => round[side])));
  const against = { beside: { name: '`inspect`', value: inspect }, target: { ratio: 3 } };
  return [
    { work: `The command \`find\`, for the commonest item of ${name}`, value: find, ...against },
    { work: `The command \`diff\`, of ${name} and a copy without every tenth piece`, value: diff, ...against },
  ];
};

export default suite;
