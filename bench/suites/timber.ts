/** A kit's pieces beside the stock ones, and what stability and shelter cost as a world grows. */
import assert from 'node:assert/strict';
import type { Vec3, World } from 'basewright';
import { type Bench, count, type Runner, type Suite } from '../bench.js';
import type { Row } from '../report.js';
import { batchOf, rayAt, samplePieces } from '../worlds/samples.js';
import { timberBase, timberTown } from '../worlds/timber.js';
import { putBack, sampleWalls, takeOut, type Wall } from '../worlds/walls.js';

const ROUNDS = 101;
/** A town of 1,000 has about a hundred plain walls. */
const BATCH = 40;

type Step = (world: World, wall: Wall) => unknown;

const EDITS: Record<string, { before?: Step; run: Step; after?: Step }> = {
  snap: { run: (world, { placement, ray }) => world.snap(placement.item, ray) },
  place: { before: takeOut, run: putBack },
  remove: { run: takeOut, after: putBack },
};

interface Subject {
  name: string;
  world: World;
  walls: Wall[];
}

/** Walls that hold nothing up alone, so that taking one out and putting it back leaves the world as it was. */
function timberWalls(world: World): Wall[] {
  const pieces = samplePieces(world, ROUNDS * BATCH, ({ item }) => /^(wood|stone)_wall$/.test(item));
  return pieces
    .filter(({ id }) => world.wouldFall([id]).every((falling) => falling === id))
    .map((piece) => {
      const { id, item, position, yaw } = piece;
      // A wall's pivot is at its foot, and a player looks at its middle.
      const ray = rayAt({ ...piece, position: [position[0], position[1] + 1.25, position[2]] });
      return { id, placement: { item, position, yaw: yaw ?? 0 }, ray };
    });
}

function runner({ world, walls }: Subject, edit: string): Runner {
  const { before, run, after } = EDITS[edit];
  let batch: Wall[] = [];
  const each = (step: Step | undefined): void => {
    if (step) for (const wall of batch) step(world, wall);
  };
  return {
    before(round) {
      batch = batchOf(walls, round, BATCH);
      for (const wall of batch) Object.assign(wall, structuredClone(wall));
      each(before);
    },
    run: () => each(run),
    after: () => each(after),
  };
}

function compare(bench: Bench, subject: Subject, base: Subject, edits: string[], ratio: number): Row[] {
  const sizes = [subject.world.size, base.world.size];
  const rows = edits.map((edit): Row => {
    const [ours, theirs] = bench.race(ROUNDS, runner(subject, edit), runner(base, edit));
    const beside = { name: base.name, value: theirs / BATCH };
    return { work: `\`${edit}\`, ${subject.name}`, value: ours / BATCH, beside, target: { ratio } };
  });
  assert.deepEqual([subject.world.size, base.world.size], sizes);
  return rows;
}

/** From where a player would stand: in front of a wall, or behind it. */
function shelter(bench: Bench, { name, world, walls }: Subject): Row {
  const points = walls.map(({ placement: { position, yaw = 0 } }): Vec3 => {
    return [position[0] + Math.sin(yaw), position[1] + 1, position[2] + Math.cos(yaw)];
  });
  assert(points.some((point) => world.shelterAt(point).enclosed));
  const [ours, theirs] = bench.race(
    ROUNDS,
    (round) => batchOf(points, round, BATCH).map((point) => world.shelterAt(point)),
    (round) => batchOf(walls, round, BATCH).map(({ ray }) => world.raycast(ray)),
  );
  const beside = { name: '`raycast`', value: theirs / BATCH };
  return { work: `\`shelterAt\`, ${name}`, value: ours / BATCH, beside, target: { ratio: 50 } };
}

const suite: Suite = (bench) => {
  const { small, medium, large } = bench.sizes;
  const edits = Object.keys(EDITS);
  const subject = (name: string, world: World): Subject => ({ name, world, walls: timberWalls(world) });
  const town = (size: number): Subject => subject(`a Timber town of ${count(size)}`, timberTown(size));
  const rows: Row[] = [];

  const smallest = town(small);
  for (const size of [small, medium, large]) {
    const ours = size === small ? smallest : town(size);
    const world = bench.town(size);
    const stock = { name: 'stock pieces', world, walls: sampleWalls(world, ROUNDS * BATCH) };
    rows.push(...compare(bench, ours, stock, edits, 2), shelter(bench, ours));
    if (size === large) rows.push(...compare(bench, ours, { ...smallest, name: count(small) }, edits, 2));
    if (ours !== smallest) ours.world.free();
    world.free();
  }

  const huge = subject(`with stability, in one base of ${count(medium)}`, timberBase(medium));
  assert(huge.world.rules.stability);
  return [...rows, ...compare(bench, huge, subject(count(small), timberBase(small)), ['place', 'remove'], 3)];
};

export default suite;
