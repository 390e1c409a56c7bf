/** Version 0.1.0 recorded these sessions. While they pass, its clients and servers can talk to today's. */
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { init } from 'basewright';
import { describe, expect, test, vi } from 'vitest';
import { projectPath } from '../support/paths.js';
import { SCRIPTS } from './wire/scripts.js';
import { Clients, type Exchange, record, Server } from './wire/sides.js';

await init();
// The limit on requests reads this clock.
vi.spyOn(performance, 'now').mockReturnValue(0);

const golden = (name: string): Exchange[] =>
  JSON.parse(gunzipSync(readFileSync(projectPath(`tests/net/golden/wire-v1-${name}.json.gz`))).toString());

describe.each(Object.entries(SCRIPTS))('protocol 1, in the %s world', (name, script) => {
  const exchanges = golden(name);

  test('both ends together make the same recording', async () => {
    expect(await record(script)).toEqual(exchanges);
  });

  test('an authority answers the recorded requests with the same bytes', () => {
    const server = new Server(script);
    for (const [index, { name, requests, notices }] of exchanges.entries()) {
      expect(server.answer(script.steps[index], requests), name).toEqual(notices);
    }
  });

  test('a replica sends the same bytes', async () => {
    const clients = new Clients();
    for (const [index, { name, requests, notices }] of exchanges.entries()) {
      expect(clients.ask(script.steps[index]), name).toEqual(requests);
      await clients.read(notices);
    }
  });

  test('a replica reads the recorded notices to the same answers and worlds', async () => {
    const clients = new Clients();
    for (const [index, { name, notices, understood }] of exchanges.entries()) {
      clients.ask(script.steps[index]);
      expect(await clients.read(notices), name).toEqual(understood);
    }
  });
});

test('the recordings hold all seven kinds of notice, and one of several frames', () => {
  const messages = Object.keys(SCRIPTS)
    .flatMap(golden)
    .flatMap(({ notices }) => Object.values(notices).flat());
  // A message is the version, a byte of flags and, if it starts a notice, the notice's kind.
  const kinds = messages.filter((hex) => hex.startsWith('0100')).map((hex) => Number(hex.slice(4, 6)));
  expect(new Set(kinds)).toEqual(new Set([0, 1, 2, 3, 4, 5, 6]));
  expect(new Set(messages.map((hex) => hex.slice(2, 4)))).toEqual(new Set(['00', '01', '02']));
});
