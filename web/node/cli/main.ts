#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { init } from 'basewright';
import { Command, CommanderError } from 'commander';
import { asFailure, FAILED, MISUSED, misuse } from '../failure.js';
import { clearProgress, printable } from '../terminal.js';
import { addBases } from './commands/bases.js';
import { addContents } from './commands/contents.js';
import { addConvert } from './commands/convert.js';
import { addCopyBase } from './commands/copy-base.js';
import { addCost } from './commands/cost.js';
import { addDiff } from './commands/diff.js';
import { addFind } from './commands/find.js';
import { addGuess } from './commands/guess.js';
import { addInspect } from './commands/inspect.js';
import { addKit } from './commands/kit.js';
import { addLeaks } from './commands/leaks.js';
import { addMap } from './commands/map.js';
import { addPlanner } from './commands/planner.js';
import { addPrune } from './commands/prune.js';
import { addRaid } from './commands/raid.js';
import { addRepair } from './commands/repair.js';
import { addServe } from './commands/serve.js';
import { addSetOwner } from './commands/set-owner.js';
import { addWeakPoints } from './commands/weak-points.js';

const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

const program = new Command('basewright')
  .description("Inspect, convert, clean up and repair Basewright worlds and Unturned servers' building data.")
  .version(version)
  .option('--json', 'print the result as JSON')
  .enablePositionalOptions()
  .showHelpAfterError('(--help lists the options)')
  .addHelpText('after', '\nExit codes: 0 done, 1 failed or the file is damaged, 2 a mistake in the command line.')
  .exitOverride()
  .hook('preAction', async (root, command) => {
    if (root.getOptionValue('json')) command.setOptionValue('json', true);
    await init();
  });

for (const add of [addInspect, addConvert, addPrune, addRepair, addPlanner, addServe]) add(program);
for (const add of [addContents, addFind, addMap, addDiff, addCopyBase, addSetOwner]) add(program);
for (const add of [addBases, addCost, addLeaks, addRaid, addWeakPoints, addGuess, addKit]) add(program);

function report(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const { code, message, details } = error instanceof CommanderError ? misuse(error.message) : asFailure(error);
  clearProgress();
  if (process.argv.includes('--json')) {
    process.stdout.write(`${JSON.stringify({ error: { code, message, ...details } }, null, 2)}\n`);
  }
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) {
    const canRepair = code === 'corrupt' && /(?:Structures|Barricades)\.dat is damaged/.test(message);
    const advice = canRepair ? '\n"basewright repair" recovers what is left of it.' : '';
    process.stderr.write(`error: ${message.split('\n').map(printable).join('\n')}${advice}\n`);
  }
  return code === 'usage' ? MISUSED : FAILED;
}

// A reader such as `head` may close the pipe early. The command goes on, and its exit code stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode ||= FAILED;
});
process.stderr.on('error', () => {});
await program.parseAsync().catch((error: unknown) => {
  process.exitCode = report(error);
});
