import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readGameSave, World } from 'basewright';
import type { Row } from './report.js';

/** The default export of each file in `suites/`. A suite throws if an answer is wrong, and never for a slow one. */
export type Suite = (bench: Bench) => Row[] | Promise<Row[]>;

/** One side of a race. */
export interface Runner {
  /** Untimed, before each run. */
  before?(round: number): void;
  run(round: number): unknown;
  /** Untimed, after each run. */
  after?(round: number): void;
}

export const count = (value: number): string => value.toLocaleString('en-US');

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Seconds. The clock overstates when another program takes the core, and CPU time when the garbage collector's helper
 * threads run, so we take the lesser.
 */
export function time(work: () => unknown): number {
  const cpu = process.cpuUsage();
  const started = performance.now();
  work();
  const elapsed = (performance.now() - started) / 1e3;
  const { user, system } = process.cpuUsage(cpu);
  return Math.min(elapsed, (user + system) / 1e6 || elapsed);
}

/** What a suite is given. */
export class Bench {
  /** The numbers of pieces in the generated worlds. */
  readonly sizes: { small: number; medium: number; large: number };

  constructor(
    /** For files that last until the end of the whole run. */
    readonly folder: string,
    /** Whether this is the short form, which only shows that the suite works and should take a second or two. */
    readonly short: boolean,
    readonly memory: WebAssembly.Memory,
  ) {
    this.sizes = short
      ? { small: 1000, medium: 2000, large: 4000 }
      : { small: 1000, medium: 100_000, large: 1_000_000 };
  }

  /** The median seconds of each runner. They take turns, so that a slow moment of the machine falls on all alike. */
  race(rounds: number, ...runners: (Runner | Runner['run'])[]): number[] {
    const sides = runners.map((runner): Runner => (typeof runner === 'function' ? { run: runner } : runner));
    const times = sides.map((): number[] => []);
    for (let round = 0; round < (this.short ? Math.min(rounds, 2) : rounds); round++) {
      for (const [index, side] of sides.entries()) {
        side.before?.(round);
        times[index].push(time(() => side.run(round)));
        side.after?.(round);
      }
    }
    return times.map(median);
  }

  /** The blob of a generated world of bases. The first suite to ask for it builds it. */
  townBlob(pieces: number): Uint8Array {
    const path = join(this.folder, `town-${pieces}.bwld`);
    const maker = join(dirname(process.argv[1]), 'make-town.js');
    if (!existsSync(path)) execFileSync(process.execPath, [maker, String(pieces), path], { stdio: 'inherit' });
    return readFileSync(path);
  }

  town(pieces: number): World {
    return World.load(this.townBlob(pieces));
  }

  /** A real server's files, from `../shared/data`. Null, with a notice, where that is absent. */
  realFiles(): { name: string; structures: Uint8Array; barricades: Uint8Array } | null {
    const name = this.short ? 'small-vanilla' : 'large-modded';
    const folder = resolve('../shared/data/saves', name);
    if (!existsSync(folder)) {
      console.error(`SKIPPED: the rows for ${name}, because ${folder} is absent`);
      return null;
    }
    const [structures, barricades] = ['Structures.dat', 'Barricades.dat'].map((file) =>
      readFileSync(join(folder, file)),
    );
    return { name, structures, barricades };
  }

  /** That server's world: `large-modded`, or a small one in the short form. */
  realWorld(): { name: string; world: World } | null {
    const files = this.realFiles();
    if (!files) return null;
    const { name, ...save } = files;
    return { name, world: readGameSave(save).world };
  }

  /** The real world, if it is there, and then towns of the given sizes. Each is freed when the loop moves on. */
  *worlds(...sizes: number[]): Generator<{ name: string; world: World }> {
    const real = this.realWorld();
    if (real) yield real;
    real?.world.free();
    for (const size of sizes) {
      const world = this.town(size);
      yield { name: count(size), world };
      world.free();
    }
  }
}
