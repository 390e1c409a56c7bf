import { type Command, InvalidArgumentError, Option } from 'commander';
import type { InputOptions } from '../../input/open.js';
import { type Mode, serve } from '../../server/index.js';
import { DEFAULT_PORT } from '../../server/options.js';
import { count, notify, print, problemLines, section } from '../../terminal.js';
import { collect, withInputOptions } from '../input-options.js';
import { portNumber } from '../numbers.js';

const DENIABLE = ['place', 'salvage', 'setData'] as const;
const ALLOWABLE = ['use', 'upgrade', 'setLocked', 'setGuests', 'move', 'repair', 'damage'] as const;

interface Options extends InputOptions {
  mode: Mode;
  host: string;
  port: number;
  token?: string;
  store?: string;
  reimport?: boolean;
  kit?: string;
  origin?: string[];
  plugin?: string[];
  allow?: (typeof ALLOWABLE)[number][];
  deny?: (typeof DENIABLE)[number][];
  trustPosition?: boolean;
}

export function addServe(program: Command): void {
  const mode = new Option('--mode <mode>', 'plan: everyone edits everything; survival: owners, claims and decay apply');
  const token = new Option(
    '--token <text>',
    'what clients need to join (default: none on loopback, else made for you)',
  );
  const command = program
    .command('serve')
    .description('build together: run a server for one world, with the planner on the same port')
    .argument('<world>', 'a .bwld file, which is made if it is not there; or a game save, which is only read')
    .addOption(mode.choices(['plan', 'survival']).default('plan'))
    .option('--host <address>', 'the address to listen on; 0.0.0.0 lets other machines join', '127.0.0.1')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', portNumber, DEFAULT_PORT)
    .addOption(token.env('BASEWRIGHT_TOKEN'))
    .option('--kit <file>', 'a kit file: its pieces, its models and, for a new world, its rules')
    .option('--origin <url>', 'another site whose pages may join; can be repeated', collect)
    .option('--plugin <file>', 'a JavaScript module that adds hooks; can be repeated', collect)
    .option(
      '--allow <request>',
      `${ALLOWABLE.join(', ')}: players may ask it too; can be repeated`,
      collectOf(ALLOWABLE),
    )
    .option(
      '--deny <request>',
      'place, salvage or setData: only editors may ask it; can be repeated',
      collectOf(DENIABLE),
    )
    .option('--trust-position', 'let clients say where they look, and so see any part of the map (the default)')
    .option('--no-trust-position', 'show each player only what is around where a plugin says it stands')
    .option('--store <file>', "the .bwld file that keeps a game save's world (default: beside its folder)")
    .option('--database <url>', "keep the world in PostgreSQL, under that file's name; a file is then only read")
    .option('--reimport', 'start again from the game save, and set aside the world that was kept');
  withInputOptions(command).action(runServer);
}

function collectOf(names: readonly string[]): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => {
    if (!names.includes(text)) throw new InvalidArgumentError(`It must be one of ${names.join(', ')}.`);
    return [...earlier, text];
  };
}

async function runServer(world: string, { origin, plugin, json, ...options }: Options): Promise<void> {
  const server = await serve({ ...options, world, origins: origin, plugins: plugin, log: notify });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void server.close());

  const { url, socketUrl, store, isNew, problems } = server;
  const pieces = server.world.size;
  print({ json }, { url, socketUrl, store, mode: options.mode, pieces, problems }, () => [
    `Join at ${url}`,
    `${isNew ? 'Made' : 'Opened'} ${store}, with ${count(pieces, 'piece')}, in ${options.mode} mode.`,
    ...section('Problems', problemLines(problems)),
    '',
    ...(options.host === '127.0.0.1' ? ['Only this machine can join. For friends, add --host 0.0.0.0.'] : []),
    'Every change is saved as it happens. Ctrl+C stops the server.',
  ]);

  const failure = await server.closed;
  // A plugin's timers would keep the process alive, and would find the world freed.
  setImmediate(() => process.exit());
  if (failure) throw failure;
  notify(`Stopped. The world is in ${store}`);
}
