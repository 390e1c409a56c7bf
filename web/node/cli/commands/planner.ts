import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, dirname, resolve } from 'node:path';
import type { NamedFile } from 'basewright';
import type { Command } from 'commander';
import { Failure } from '../../failure.js';
import { type Input, type InputOptions, openRecovering } from '../../input/open.js';
import { readPlannerFiles, serveFiles } from '../../planner-site.js';
import { type OpenedKit, openKit, zipOf } from '../../server/kit.js';
import { print, problemLines, section } from '../../terminal.js';
import { INPUT_HELP, withInputOptions } from '../input-options.js';
import { portNumber } from '../numbers.js';

const DEFAULT_PORT = 4780;
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

interface Options extends InputOptions {
  port: number;
  kit?: string;
}

export function addPlanner(program: Command): void {
  const command = program
    .command('planner')
    .description('serve the planner on this machine, with the input open')
    .argument('[input]', INPUT_HELP)
    .option('--kit <file>', 'a kit file, to build with its pieces and models')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', portNumber, DEFAULT_PORT);
  withInputOptions(command).action(servePlanner);
}

async function servePlanner(path: string | undefined, options: Options): Promise<void> {
  const files = readPlannerFiles();
  if (files.size === 0) throw new Failure('notBuilt', 'The planner has not been built. Run "npm run build"');

  const kit = options.kit === undefined ? null : openKit(options.kit);
  const input = path === undefined ? null : await openRecovering(path, options);
  const opening = fileToOpen(input, kit);
  let query = '';
  if (opening) {
    const address = `input/${randomBytes(12).toString('hex')}/${opening.path}`;
    files.set(`/${address}`, opening.bytes);
    query = `?open=${address}`;
  }

  const server = createServer((request, response) => {
    // Another site can point its own name at this machine, and would then be allowed to read from it.
    if (LOOPBACK_HOST.test(request.headers.host ?? '')) serveFiles(files, request, response);
    else response.writeHead(403).end();
  });
  await once(server.listen(options.port, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${query}`;
  const problems = input?.report.problems ?? [];
  print(options, { url, problems }, () => [
    `The planner is at ${url}`,
    ...(input?.damage ? ['The save is damaged, so it shows what could be recovered.'] : []),
    ...section('Problems', problemLines(problems)),
    '',
    'It changes no files here: export from the page. Ctrl+C stops it.',
  ]);
}

/** The page gets a blob, which holds the mod items and rules but nothing else of a config, such as its login token. */
function fileToOpen(input: Input | null, kit: OpenedKit | null): NamedFile | null {
  const files = [...(kit?.files ?? [])];
  if (input) {
    // Every save's files have the same names, so it goes by its folder.
    const path = resolve(input.name);
    const name = basename(/\.dat$/i.test(path) ? dirname(path) : path)
      .replace(/\.\w+$/, '')
      .replace(/[^\w-]+/g, '_');
    if (kit) input.world.setCatalog(kit.catalog);
    files.push({ path: `${name}.bwld`, bytes: input.world.save() });
    input.world.free();
  }
  return kit ? { path: 'kit.zip', bytes: zipOf(files) } : (files[0] ?? null);
}
