import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { init, World } from 'basewright';
import { fileStore, postgresStore } from 'basewright/server';
import pg from 'pg';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { Folder } from '../cli/run.js';
import { Client, floor, newWorldPath, start, startProcess } from '../server/support.js';
import { scratchFolder } from '../support/paths.js';
import { freePort, HOST, Postgres, storedWorld } from './support.js';

await init();
const postgres = await Postgres.start();
afterAll(() => postgres.remove());

const bytes = (text: string) => Buffer.from(text);
const texts = (found) => found && [found.snapshot, ...found.entries].map((it) => Buffer.from(it).toString());

async function sql(text: string, url = postgres.url) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** The URL of a database with no tables. */
async function emptyDatabase(): Promise<string> {
  const name = `test_${randomUUID().slice(0, 8)}`;
  await sql(`CREATE DATABASE ${name}`);
  return postgres.url.replace(/postgres$/, name);
}

function open(url = postgres.url) {
  const store = postgresStore(url, { log: () => {} });
  onTestFinished(() => store.close());
  return store;
}

describe.each([
  ['files', () => fileStore(scratchFolder())],
  ['PostgreSQL', () => open()],
])('a store of %s', (_, make) => {
  test('has one writer at a time, and gives the next all that the last one wrote', async () => {
    const [store, id] = [make(), randomUUID()];
    const { found, writer } = await store.take(id);
    expect([found, await store.read(id)]).toEqual([null, null]);
    await expect(store.take(id)).rejects.toMatchObject({ code: 'locked' });
    await writer.compact(Promise.resolve(bytes('first')));
    for (const entry of ['a', 'b']) writer.append(bytes(entry), true);
    await writer.flush();
    expect(texts(await store.read(id))).toEqual(['first', 'a', 'b']);
    await writer.release();

    const next = await store.take(id);
    expect(texts(next.found)).toEqual(['first', 'a', 'b']);
    next.writer.append(bytes('c'), true);
    await next.writer.flush();
    expect(texts(await store.read(id))).toEqual(['first', 'a', 'b', 'c']);
    await next.writer.release();
  });

  test('keeps the entries that come while a snapshot is made', async () => {
    const [store, id] = [make(), randomUUID()];
    const { writer } = await store.take(id);
    await writer.compact(Promise.resolve(bytes('first')));
    writer.append(bytes('a'), true);
    const making = Promise.resolve().then(async () => {
      writer.append(bytes('b'), true);
      await writer.flush();
      return bytes('second');
    });
    await writer.compact(making);
    writer.append(bytes('c'), true);
    await writer.flush();
    expect(texts(await store.read(id))).toEqual(['second', 'b', 'c']);
    await writer.release();
  });

  test.each(['', '../up', 'a b', "'; --", 'x'.repeat(65), 7])('refuses the id %j', async (id) => {
    for (const call of ['take', 'read'])
      await expect(make()[call](id)).rejects.toMatchObject({ code: 'invalidArgument' });
  });
});

test('of many that start on an empty database at once, one has the world', async () => {
  const url = await emptyDatabase();
  expect(await open(url).read('home')).toBeNull();
  const tries = await Promise.allSettled([1, 2, 3, 4, 5, 6].map(() => open(url).take('home')));
  await Promise.all(tries.map((it) => it.value?.writer.release()));
  expect(tries.map((it) => it.reason?.code ?? 'taken').sort()).toEqual([...Array(5).fill('locked'), 'taken']);
});

test.each([
  ['has lost its world', 'holder = gen_random_uuid()'],
  ['finds the database set back', 'last_entry = 0'],
])('a writer that %s can write nothing', async (_, change) => {
  const [store, id] = [open(), randomUUID()];
  const { writer } = await store.take(id);
  await writer.compact(Promise.resolve(bytes('first')));
  writer.append(bytes('a'), true);
  await writer.flush();
  await sql(`UPDATE basewright_worlds SET ${change} WHERE world = '${id}'`);
  writer.append(bytes('late'), true);
  expect(await Promise.race([writer.flush(), writer.lost])).toMatchObject({ code: 'locked' });
  await expect(writer.compact(Promise.resolve(bytes('late')))).rejects.toThrow();
  expect([writer.isHeld, texts(await store.read(id))]).toEqual([false, ['first', 'a']]);
  await writer.release();
});

test('a snapshot is fenced too', async () => {
  const [store, id] = [open(), randomUUID()];
  const { writer } = await store.take(id);
  await writer.compact(Promise.resolve(bytes('first')));
  await sql(`UPDATE basewright_worlds SET holder = gen_random_uuid() WHERE world = '${id}'`);
  await expect(writer.compact(Promise.resolve(bytes('late')))).rejects.toMatchObject({ code: 'locked' });
  expect(texts(await store.read(id))).toEqual(['first']);
  await writer.release();
});

test('a slow database holds up the answers and not the world, and gets the changes in one group', async () => {
  const database = await emptyDatabase();
  const server = await start({ database });
  const { replica } = await Client.join(server);
  const blocker = new pg.Client(database);
  await blocker.connect();
  await blocker.query('BEGIN; LOCK basewright_entries');
  const answers = Promise.all(Array.from({ length: 50 }, (_, number) => replica.place(floor(number))));
  await expect.poll(() => server.world.size).toBe(50);
  expect(replica.world.size).toBe(0);
  await blocker.end();
  expect((await answers).filter(({ ok }) => ok)).toHaveLength(50);
  const [{ commits }] = await sql(
    'SELECT count(DISTINCT xmin::text)::int AS commits FROM basewright_entries',
    database,
  );
  expect(commits).toBeLessThanOrEqual(2);
});

test('serve outlasts a restart of the database, and says what is wrong meanwhile', async () => {
  const [database, log] = [await emptyDatabase(), [] as string[]];
  const server = await start({ database, log: (line) => log.push(line) });
  const ada = await Client.join(server);
  const health = async () => (await fetch(new URL('health', server.url))).status;
  await ada.place(0);
  await postgres.stop();
  server.world.place(floor(1));
  await expect.poll(health).toBe(503);
  expect(await ada.replica.place(floor(2))).toMatchObject({ message: 'The server cannot save changes just now.' });
  await expect(Client.join(server)).rejects.toThrow('503');
  expect(ada.replica.world.size).toBe(1);

  await postgres.start();
  await expect.poll(health).toBe(200);
  await ada.place(2);
  expect([ada.replica.world.size, (await storedWorld(open(database), 'world')).digest()]).toEqual([
    3,
    server.world.digest(),
  ]);
  expect(log.join('\n')).toMatch(/Changes are refused for now.*\nThe database takes changes again/);
  expect(log.join()).not.toContain(postgres.password);
});

test('serve stops when another has its world', async () => {
  const database = await emptyDatabase();
  const server = await start({ database });
  const { replica } = await Client.join(server);
  await sql('UPDATE basewright_worlds SET holder = gen_random_uuid()', database);
  expect(await replica.place(floor(0))).toMatchObject({ ok: false });
  expect(await server.closed).toMatchObject({ code: 'locked' });
});

test('serve --database takes in a file, outlasts a kill, and inspect and convert take the world out', async () => {
  const [database, world] = [await emptyDatabase(), new World()];
  world.place(floor(0));
  const folder = new Folder({ 'island.bwld': world.save() });
  const path = join(folder.path, 'island.bwld');
  const first = await startProcess(path, '--database', database);
  await (await Client.join(first)).place(1);
  expect(folder.json(`inspect island --database ${database}`)).toMatchObject({ summary: { structures: 2 } });
  first.child.kill('SIGKILL');

  const second = await startProcess(path, '--database', database);
  const ada = await Client.join(second);
  await ada.place(2);
  second.child.kill('SIGTERM');
  expect(await second.exited).toEqual([0, null]);
  expect(await sql('SELECT * FROM basewright_entries', database)).toEqual([]);
  expect(folder.run(`convert island copy.bwld --database ${database}`)).toMatchObject({ status: 0 });
  expect(World.load(folder.read('copy.bwld')).digest()).toBe(ada.replica.world.digest());
  expect([folder.read('island.bwld'), folder.list()]).toEqual([world.save(), ['copy.bwld', 'island.bwld']]);
});

test('mistakes with a database are named, and no password is shown', async () => {
  const [folder, closed, { host }] = [new Folder(), await freePort(), new URL(postgres.url)];
  const mistakes = [
    [`inspect nowhere --database ${postgres.url}`, /has no world called nowhere/],
    [`inspect home --database postgres://game:sesame@${host}/postgres`, /password authentication failed/],
    [`serve home --port 0 --database postgres://game@${HOST}:${closed}/game?password=sesame`, /ECONNREFUSED/],
    [`inspect home --database postgres://${HOST}:${closed}/sesame@${host}/postgres`, /percent-encoded/],
    [`convert home a.bwld --database mysql://game:sesame@${HOST}:${closed}/game`, /must be like postgres:/],
    [`inspect ${postgres.url}`, /--database/],
    [`serve ${postgres.url} --port 0`, /--database/],
  ] as const;
  for (const [line, message] of mistakes) {
    const { status, stdout, stderr } = folder.run(`${line} --json`);
    expect([status === 0, stderr]).toEqual([false, expect.stringMatching(message)]);
    expect(stdout + stderr).not.toMatch(new RegExp(`sesame|${postgres.password}`));
  }
  expect(folder.list()).toEqual([]);
  const world = newWorldPath().replace('world.bwld', 'our base.bwld');
  await expect(start({ world, database: postgres.url })).rejects.toThrow('1 to 64');
  expect(existsSync(world)).toBe(false);
});
