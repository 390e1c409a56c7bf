/** Single commands and queries, in large and awkward worlds beside a small one. */
import assert from 'node:assert/strict';
import type { World } from 'basewright';
import { type Bench, count, type Runner, type Suite } from '../bench.js';
import type { Row } from '../report.js';
import { oneBase } from '../worlds/extremes.js';
import { batchOf } from '../worlds/samples.js';
import { putBack, sampleWalls, takeOut, type Wall } from '../worlds/walls.js';

const ROUNDS = 101;
const MAX_BATCH = 100;

type Step = (world: World, wall: Wall) => unknown;

const OPERATIONS = {
  snap: { run: (world, { placement, ray }) => world.snap(placement.item, ray) },
  place: { before: takeOut, run: putBack },
  damage: {
    run: (world, { id }) => assert(world.damage(id, { amount: 10 }).ok),
    after: (world, { id }) => world.repair(id, { amount: 10 }),
  },
  remove: { run: takeOut, after: putBack },
  get: { run: (world, { id }) => world.get(id) },
  within: { run: (world, { placement }) => world.within(placement.position, 16) },
  raycast: { run: (world, { ray }) => world.raycast(ray) },
} satisfies Record<string, { before?: Step; run: Step; after?: Step }>;

type Operation = keyof typeof OPERATIONS;

class Subject {
  readonly #walls: Wall[];

  constructor(
    readonly name: string,
    readonly world: World,
  ) {
    this.#walls = sampleWalls(world, ROUNDS * MAX_BATCH);
  }

  get batchSize(): number {
    return Math.min(MAX_BATCH, this.#walls.length);
  }

  runner(operation: Operation): Runner {
    const { before, run, after }: { before?: Step; run: Step; after?: Step } = OPERATIONS[operation];
    let batch: Wall[] = [];
    const each = (step: Step | undefined): void => {
      if (step) for (const wall of batch) step(this.world, wall);
    };
    return {
      before: (round) => {
        // Copied afresh, so that the misses of the benchmark's own long list are not charged to the large world.
        batch = batchOf(this.#walls, round, this.batchSize);
        for (const wall of batch) Object.assign(wall, structuredClone(wall));
        each(before);
      },
      run: () => each(run),
      after: () => each(after),
    };
  }
}

function compare(
  bench: Bench,
  subject: Subject,
  base: Subject,
  operations: Operation[],
  target?: Row['target'],
): Row[] {
  return operations.map((operation) => {
    const [ours, theirs] = bench.race(ROUNDS, subject.runner(operation), base.runner(operation));
    const beside = { name: base.name, value: theirs / base.batchSize };
    return { work: `\`${operation}\`, ${subject.name}`, value: ours / subject.batchSize, beside, target };
  });
}

const suite: Suite = (bench) => {
  const { small, medium, large } = bench.sizes;
  const all = Object.keys(OPERATIONS) as Operation[];
  const base = new Subject(count(small), bench.town(small));
  const rows: Row[] = [];
  const measure = (name: string, world: World, operations: Operation[], target?: Row['target']): void => {
    rows.push(...compare(bench, new Subject(name, world), base, operations, target));
    world.free();
  };

  measure(count(large), bench.town(large), all, { ratio: 2 });
  measure(count(medium), bench.town(medium), all, { ratio: 2 });
  const real = bench.realWorld();
  if (real) measure(real.name, real.world, all);

  const hard: Operation[] = ['snap', 'place', 'remove', 'within', 'raycast'];
  const [crowd, tower, width] = bench.short ? [1500, 1000, 10] : [50_000, 19_000, 100];
  measure(`one base of ${count(medium)}`, oneBase(medium, width, width), hard);
  measure(`a tower of ${count(tower)}`, oneBase(tower, 3, 3), hard);
  measure(`${count(crowd)} in one region`, oneBase(crowd, width / 5, width / 5), hard);

  const huge = new Subject(`a wall of a ${count(medium)}-piece base`, oneBase(medium, width, width));
  rows.push(...compare(bench, huge, new Subject('of a 100-piece base', oneBase(100, 3, 3)), ['remove'], { ratio: 2 }));
  return rows;
};

export default suite;
