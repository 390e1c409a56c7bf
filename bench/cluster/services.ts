/** A real PostgreSQL and a real Redis, on free loopback ports, for the tests and the benchmark. */
import { type ChildProcess, execFile, type SpawnOptions, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const HOST = '127.0.0.1';
/** PostgreSQL doesn't run as root. */
const NOBODY = 65534;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

interface Launch extends SpawnOptions {
  /** What it prints when it can be used. */
  ready: RegExp;
  /** Ends it at once, with all that it has started. */
  killer: NodeJS.Signals;
}

/** A program that can be killed and started again. It ends with this process at the latest. */
export class Service {
  /** All that it has printed. */
  output = '';
  child: ChildProcess | undefined;
  readonly #command: string[];
  readonly #launch: Launch;
  #exited: Promise<unknown> = Promise.resolve();

  constructor(command: string[], launch: Launch) {
    [this.#command, this.#launch] = [command, launch];
  }

  async start(): Promise<void> {
    const [[program, ...args], { ready, killer, ...options }] = [this.#command, this.#launch];
    const [child, from] = [spawn(program, args, options), this.output.length];
    const kill = (): boolean => child.kill(killer);
    process.once('exit', kill);
    this.child = child;
    this.#exited = new Promise((resolve) => child.once('exit', resolve).once('error', resolve));
    void this.#exited.then(() => process.off('exit', kill));
    await new Promise<void>((resolve, reject) => {
      const hear = (chunk: Buffer): void => {
        this.output += chunk;
        if (ready.test(this.output.slice(from))) resolve();
      };
      for (const stream of [child.stdout, child.stderr]) stream?.on('data', hear);
      void this.#exited.then((why) => reject(new Error(`${program} has stopped (${why}): ${this.output.slice(from)}`)));
    });
  }

  /** With that of the processes that it has started. Null where the system doesn't say. */
  get cpuSeconds(): number | null {
    const pid = this.child?.pid;
    const children = `/proc/${pid}/task/${pid}/children`;
    if (!existsSync(children)) return null;
    const stats = [pid, ...readFileSync(children, 'utf8').split(' ').filter(Boolean)].map((id) => `/proc/${id}/stat`);
    // After the name come the times of the process and of its ended children, in hundredths of a second.
    const times = stats
      .filter(existsSync)
      .flatMap((path) => readFileSync(path, 'utf8').split(') ')[1].split(' ').slice(11, 15));
    return times.reduce((sum, time) => sum + Number(time) / 100, 0);
  }

  async stop(signal = this.#launch.killer): Promise<void> {
    this.child?.kill(signal);
    await this.#exited;
  }
}

export class Redis extends Service {
  static async start(): Promise<Redis> {
    const redis = new Redis(await freePort());
    await redis.start();
    return redis;
  }

  private constructor(readonly port: number) {
    const command = ['redis-server', '--bind', HOST, '--port', `${port}`, '--save', ''];
    super(command, { ready: /Ready to accept connections/, killer: 'SIGKILL' });
  }
}

export class Postgres extends Service {
  readonly password: string;
  readonly url: string;
  readonly #folder: string;

  static async start(): Promise<Postgres> {
    const [folder, password] = [mkdtempSync(join(tmpdir(), 'basewright-postgres-')), randomUUID()];
    const account = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : null;
    if (account) chownSync(folder, account.uid, account.gid);
    const options = { ...account, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
    writeFileSync(join(folder, 'password'), password, { mode: 0o644 });
    const flags = ['--pgdata=data', '--username=game', '--pwfile=password', '--auth=scram-sha-256', '--no-sync'];
    await promisify(execFile)('initdb', flags, options);
    const postgres = new Postgres(folder, password, await freePort(), options);
    await postgres.start();
    return postgres;
  }

  private constructor(folder: string, password: string, port: number, options: SpawnOptions) {
    // SIGQUIT is its immediate shutdown: nothing is written, and the next start recovers as from a crash.
    const launch = { ...options, ready: /ready to accept connections/, killer: 'SIGQUIT' } as const;
    super(['postgres', '-D', 'data', '-h', HOST, '-p', `${port}`, '-k', ''], launch);
    [this.#folder, this.password] = [folder, password];
    this.url = `postgres://game:${password}@${HOST}:${port}/postgres`;
  }

  /** Stops it, and deletes its data. */
  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
