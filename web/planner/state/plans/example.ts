import { type Placement, type Vec3, World } from 'basewright';
import { add, QUARTER_TURN } from '../geometry.js';
import { HISTORY } from '../session.js';

const [EDGE, STOREY, GROUND] = [6, 4.25, 0.5];

/**
 * Each storey from above, north at the top. A cell is two characters wide and two high: corners, the edges between them,
 * and the face in the middle. Walls get their pillars by themselves.
 */
// biome-ignore format: the plans are pictures
const STOREYS = [
  {
    walls: 'brick',
    slabs: 'pine',
    plan: [
      ' W O W W ',
      'Wf f fWfW',
      '         ',
      'Of f fDfO',
      '         ',
      'Wf f fWfW',
      ' O D O G ',
      ' f f f   ',
    ],
  },
  {
    walls: 'birch',
    slabs: 'pine',
    plan: [
      ' W O W R ',
      'Or s rOrR',
      '         ',
      'Wr r rDrR',
      '     O   ',
      'Or rOr rR',
      ' O O R R ',
    ],
  },
  {
    walls: 'birch',
    slabs: 'metal',
    plan: [
      ' W       ',
      'OrOr r   ',
      ' D       ',
      ' r r h   ',
      '         ',
      ' r r     ',
    ],
  },
  {
    walls: 'birch',
    slabs: 'metal',
    plan: [
      ' R       ',
      'RrR      ',
      ' R       ',
    ],
  },
];

const ON_EDGES: Record<string, string> = { W: 'wall', O: 'window', D: 'doorway', G: 'garage', R: 'rampart' };
const ON_FACES: Record<string, string> = { f: 'floor', r: 'roof', s: 'stairs', h: 'hole' };
const IN_SLOTS: Record<string, string> = {
  door: 'door_metal',
  gate: 'gate_metal',
  window: 'glass_weak',
  hatch: 'hatch_metal',
};

/** Item, then column, storey and row as in the plans above. */
const FURNITURE: [string, number, number, number][] = [
  ['locker', 0.6, 0, 0.5],
  ['locker', 1.3, 0, 0.5],
  ['crate_maple', 7.4, 0, 0.6],
  ['generator_small', 6.6, 0, 0.6],
  ['cot_blue', 0.8, 1, 4.6],
  ['table_rect_maple', 3, 1, 4.8],
  ['barrel_rain', 7.4, 1, 0.8],
  ['sentry', 7.3, 1, 5.2],
  ['claim', 3, 0, 3.6],
];

const at = (column: number, storey: number, row: number): Vec3 => [
  ((column - 4) * EDGE) / 2,
  GROUND + storey * STOREY,
  ((3 - row) * EDGE) / 2,
];

function structures(): Placement[] {
  return STOREYS.flatMap(({ walls, slabs, plan }, storey) =>
    plan.flatMap((line, row) =>
      [...line].flatMap((mark, column): Placement[] => {
        const position = at(column, storey, row);
        if (ON_FACES[mark]) return [{ item: `${ON_FACES[mark]}_${slabs}`, position, yaw: 2 * QUARTER_TURN }];
        if (!ON_EDGES[mark]) return [];
        const rise = mark === 'R' ? 0.9 : STOREY / 2;
        const yaw = column % 2 === 0 ? QUARTER_TURN : 0;
        return [{ item: `${ON_EDGES[mark]}_${walls}`, position: add(position, [0, rise, 0]), yaw }];
      }),
    ),
  );
}

/** The base that a first visit opens. Every piece of it goes through the rules. */
export function exampleWorld(): World {
  const draft = new World();
  const place = (placements: Placement[]): void => {
    const result = draft.run([{ placeAll: { placements } }]);
    if (!result.ok) throw new Error(`The example base breaks a rule: ${result.message}`);
  };
  const pieces = structures();
  const slabs = pieces.filter(({ item }) => /^(floor|roof|stairs|hole)/.test(item));
  const walls = pieces.filter((piece) => !slabs.includes(piece));
  // Ramparts come last, so that they take posts only on corners where no wall has put a pillar.
  const ramparts = walls.filter(({ item }) => item.startsWith('rampart'));
  for (let storey = 0; storey < STOREYS.length; storey++) {
    const onStorey = ({ position }: Placement): boolean =>
      Math.floor((position[1] - GROUND) / STOREY + 0.01) === storey;
    place(slabs.filter(onStorey));
    for (const wall of [...walls.filter((piece) => !ramparts.includes(piece)), ...ramparts].filter(onStorey)) {
      place([...draft.pillarsFor(wall, ramparts.includes(wall) ? 'post_maple' : 'pillar_maple'), wall]);
    }
  }
  for (const { kind, position, yaw } of [...draft.ids()].flatMap((id) => draft.slots(id))) {
    const item = IN_SLOTS[kind];
    if (item) place([{ item, position, yaw }]);
  }
  for (const [item, column, storey, row] of FURNITURE) {
    const height = 0.25 + (draft.catalog.get(item)?.offset ?? 0);
    place([{ item, position: add(at(column, storey, row), [0, height, 0]) }]);
  }

  // Through a blob, so that building it is not something to undo.
  const world = World.load(draft.save(), { history: HISTORY });
  draft.free();
  return world;
}
