/** Saving and loading beside JSON, and the size of the blob. */
import assert from 'node:assert/strict';
import { readGameSave, World } from 'basewright';
import { type Suite, time } from '../bench.js';
import type { Row } from '../report.js';

const REGION_RECORD = 69;

/** What a game would keep of each piece. Derived and default fields are left out, which favours JSON. */
function plainObjects(world: World): object[] {
  return Array.from(world.pieces(), ({ id, item, position, rotation, owner, group, health, activeAt, host }) => ({
    id,
    item,
    position,
    rotation,
    owner,
    group,
    health,
    activeAt,
    host,
  }));
}

const suite: Suite = (bench) => {
  const rows: Row[] = [];
  for (const { name, world } of bench.worlds(...Object.values(bench.sizes))) {
    const rounds = world.size > 500_000 ? 3 : world.size > 10_000 ? 7 : 101;
    const plain = plainObjects(world);
    let blob: Uint8Array = new Uint8Array();
    let text = '';
    const [save, stringify] = bench.race(
      rounds,
      () => {
        blob = world.save();
      },
      {
        run() {
          text = JSON.stringify(plain);
        },
        // V8 returns a long string in parts; joining them must not be charged to the parser.
        after: () => Buffer.byteLength(text),
      },
    );
    rows.push({
      work: `\`save\`, ${name}`,
      value: save,
      beside: { name: '`JSON.stringify`', value: stringify },
      target: { faster: 10 },
    });

    plain.length = 0;
    const first = world.get(world.ids()[0]);
    assert(first);
    let loaded = world;
    const [load, parse] = bench.race(
      rounds,
      {
        run() {
          loaded = World.load(blob);
          assert(loaded.within(first.position, 1).includes(first.id));
          assert(
            loaded.raycast({
              origin: first.position.with(1, first.position[1] + 20) as [number, number, number],
              direction: [0, -1, 0],
            }),
          );
        },
        after(round) {
          if (round === 0) assert.equal(loaded.digest(), world.digest());
          loaded.free();
        },
      },
      () => assert.equal(JSON.parse(text).length, world.size),
    );
    rows.push({
      work: `\`load\` and query, ${name}`,
      value: load,
      beside: { name: '`JSON.parse`', value: parse },
      target: { faster: 8 },
    });

    const fresh = World.load(blob);
    rows.push({ work: `First \`floating\` after a load, ${name}`, value: time(() => fresh.floating()) });
    fresh.free();
  }

  const files = bench.realFiles();
  if (files) {
    const { world } = readGameSave({ structures: files.structures });
    rows.push({
      work: `Blob size per structure, ${files.name}`,
      unit: 'bytes',
      value: world.save().length / world.size,
      beside: { name: 'region record', value: REGION_RECORD },
      target: { value: 32 },
    });
  }
  return rows;
};

export default suite;
