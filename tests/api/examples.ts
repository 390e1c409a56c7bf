/** A good call of each function, with every option, for the tests to spoil. */
import {
  billOfMaterials,
  findBases,
  type Item,
  type Placement,
  surveyBases,
  World,
  writeGameSave,
  writeRegionFiles,
} from 'basewright';
import { Authority } from 'basewright/net';
import { DOOR, type Fixture, FLOOR, PILLAR } from './fixture.js';

const ignore = (): void => undefined;
const by = { type: 'player', id: '7', group: '9', position: [0, 2, 8] };
const owner = { type: 'player', id: '7' } as const;
const floor: Placement = { item: 'floor_maple', position: [6, 0, 0], yaw: 0 };
const wall: Placement = { item: 'wall_maple', position: [0, 2.125, 3], yaw: 0 };
const ray = { origin: [5, 5, 0], direction: [0, -1, 0] };
const box = { center: [50, 0, 0], size: [1, 1, 1], yaw: 0 };
const data = { tags: ['home'], attributes: { heat: 1 }, extension: '{}' };
const damage = { amount: 5, times: 1, armor: true, direction: [1, 0, 0], origin: 'fire', weapon: 'heavy' };
const terrain = { origin: [0, 0], cellSize: 8, columns: 2, heights: new Float32Array(4) };
const kindRules = { armor: { low: 1 }, decay: { after: 1, over: 1, scope: 'all' } };
const rules = { preset: 'survival', grid: { edge: 6, storey: 4 }, collapse: true, reach: 9, barricades: kindRules };
const bounds = { min: [-99, -99, -99], max: [99, 99, 99] };
const commands = [{ place: floor }, { damage: { id: FLOOR, damage: { amount: 1 } } }, { advance: 1 }];
const file = (path: string, text: string) => ({ path, bytes: new TextEncoder().encode(text) });
const itemFile = file('Fence/Fence.dat', 'ID 40000\nConstruct Wall\nHealth 50');
const item: Item = {
  key: 'fence',
  health: 50,
  legacyId: 40000,
  construct: 'wall',
  flags: ['vulnerable'],
  recipe: { inputs: { log_maple: 2 }, makes: 1 },
  terrainTestHeight: 10,
  drops: { item: 'log_maple', min: 1, max: 2 },
};

function journalEntry(world: World): Uint8Array {
  const entries: Uint8Array[] = [];
  const copy = World.load(world.save());
  new Authority(copy, { journal: (entry) => entries.push(entry) });
  copy.place(floor);
  return entries[0];
}

export const EXAMPLES: Record<string, (fixture: Fixture) => unknown[]> = {
  snapToGrid: () => [[1, 2, 3]],
  'Owner.player': () => ['7'],
  'Owner.faction': () => ['9'],
  'Owner.isValid': () => [owner],
  'Owner.isPlayer': () => [owner],
  'Owner.equals': () => [owner, owner],
  'catalog.with': () => [[item]],
  checkKit: () => [[item]],
  'catalog.withItemFiles': () => [[itemFile]],
  'catalog.get': () => ['floor_maple'],

  setProfiling: () => [false],
  'new World': ({ catalog }) => [{ rules, catalog, terrain, bounds, seed: 1, time: 1, history: 1, nextId: 1 }],
  'World.load': ({ world, catalog }) => [world.save(), { catalog, history: 1 }],
  'World.fromRecords': ({ world }) => [world.collectRecords().slice(0, 1), { time: 1 }],
  'world.setRules': () => [rules],
  'world.setCatalog': ({ catalog }) => [catalog],
  'world.setTerrain': () => [terrain],
  'world.setObstacles': () => [[box]],
  'world.setZones': () => [[box, { center: [50, 0, 0], radius: 2, noBuild: true }]],

  'world.get': () => [FLOOR],
  'world.hasAccess': () => [FLOOR, by],
  'world.within': () => [[0, 0, 0], 9],
  'world.inRegion': () => [32, 32],
  'world.ownedBy': () => [owner],
  'world.raycast': () => [ray, 9, { ignore: [PILLAR], kind: 'structure' }],
  'world.raycastAll': () => [[0, 9, 0, 0, -1, 0], 9, { ignore: [PILLAR], kind: 'structure' }],
  'world.withinAll': () => [[0, 0, 0], 9],
  'world.shelterAt': () => [[0, 1, 0]],
  'world.claimed': () => [FLOOR],
  'world.stabilityAt': () => [floor],
  'world.stability': () => [FLOOR],
  'world.groundHeight': () => [1, 1],
  'world.slots': () => [FLOOR],
  'world.links': () => [FLOOR],
  'world.connected': () => [FLOOR],
  'world.wouldFall': () => [[FLOOR]],
  'world.model': () => ['floor_maple', 'structure'],
  'world.instances': () => [[FLOOR]],
  'world.snap': () => ['floor_maple', ray, { turn: 0, lift: 0, by }],
  'world.spots': () => ['wall_maple', [0, 0, 0], 9],
  'world.check': () => [floor, by],
  'world.pillarsFor': () => [wall, 'pillar_maple'],
  'world.fill': () => [floor, [20, 0, 20]],
  'world.blueprint': () => [[FLOOR]],
  'world.arrange': () => [[floor], { about: [0, 0, 0], mirror: 0, turn: 1, offset: [1, 0, 0] }],

  'world.place': () => [floor, by],
  'world.spawn': () => [
    { item: 'locker', position: [0, 1, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1], owner, group: '9', health: 5 },
  ],
  'world.damage': () => [FLOOR, damage, by],
  'world.explode': () => [{ center: [0, 2, 0], radius: 9, structureDamage: 5, barricadeDamage: 5 }, by],
  'world.repair': () => [FLOOR, { amount: 5, times: 1 }, by],
  'world.salvage': () => [PILLAR, by],
  'world.remove': () => [PILLAR],
  'world.move': () => [PILLAR, { position: [-3, 2.125, 3], yaw: 0 }, by],
  'world.setTransform': () => [PILLAR, { position: [9, 9, 9], rotation: [0, 0, 0, 1], scale: [1, 2, 1] }],
  'world.setOwner': () => [FLOOR, owner, '9'],
  'world.setData': () => [FLOOR, data, by],
  'world.use': () => [DOOR, by],
  'world.setLocked': () => [FLOOR, true, by],
  'world.setGuests': () => [FLOOR, [owner], by],
  'world.upgrade': () => [FLOOR, 'floor_pine'],
  'world.touchPieces': () => [[FLOOR]],
  'world.resume': () => [1],
  'world.condition': () => [() => true],
  'world.advance': () => [1],
  'world.touch': () => [by],
  'world.run': () => [commands, by],
  'world.preview': () => [commands, by],
  'world.hook': () => ['place', () => true],
  'world.on': () => ['changed', ignore],
  'world.transaction': () => [ignore],

  readGameSave: ({ world }) => [{ structures: writeGameSave(world).structures }, { recover: true, history: 1 }],
  writeGameSave: ({ world }) => [world, { lossy: true, dropPieces: true, version: 'latest', now: 1 }],
  readRegionFiles: ({ world }) => [writeRegionFiles(world, { dropPieces: true }).files, { recover: true }],
  writeRegionFiles: ({ world }) => [world, { lossy: true, dropPieces: true }],
  readGameConfig: () => [file('Config.json', '{"Structures": {"Decay_Time": 9}}'), 'Hard'],
  exportLosses: ({ world }) => [world, 'gameSave', { version: 'same' }],
  readModFiles: ({ catalog }) => [[itemFile], { catalog, mode: 'Easy' }],
  openFiles: ({ world }) => [[{ path: 'a.bwld', bytes: world.save() }], { name: 'a.bwld', history: 1, recover: true }],
  findWorlds: () => [['a.bwld']],
  chooseWorld: () => [[{ name: 'a.bwld', format: 'blob', paths: ['a.bwld'] }], 'a.bwld'],
  isRelevantFile: () => ['a.bwld'],
  unpackArchives: () => [[itemFile], { filter: () => true }],
  findLiveWorld: () => [[{ name: 'Level/PEI', format: 'gameSave', paths: ['Level/PEI/Structures.dat'] }], [itemFile]],
  forecastDecay: ({ world }) => [world],
  summarize: ({ world }) => [world],
  selectForPruning: ({ world }) => [world, { owners: ['7'], inactiveDays: 1, floating: true }],
  prune: ({ world }) => [world, [PILLAR]],
  cleanUp: ({ world }) => [world, { filter: { owners: ['7'] }, bases: true, smallerThan: 2, keep: ['8'], gap: 9 }],
  readKeepList: () => [file('keep.txt', '7')],
  handOver: ({ world }) => [world, { from: '7', to: '8', group: '9' }],
  lookInside: ({ world }) => [world, { ids: [DOOR], onVehicles: false, vehicles: [] }],
  countContents: ({ world }) => [world],
  searchWorld: ({ world }) => [world, { item: 'locker', vehicles: [] }],
  surveyBases: ({ world }) => [world, { gap: 9 }],
  diffWorlds: ({ world }) => [world, world],
  copyBase: ({ world }) => [world, world, { base: 1, ids: [FLOOR], offset: [24, 0, 0], turn: 1, overwrite: true }],
  readGroups: () => [{ path: 'Groups.dat', bytes: new Uint8Array(13).fill(3, 0, 1) }],
  readVehicles: () => [{ path: 'Vehicles.dat', bytes: Uint8Array.of(17, 0, 0) }],
  readMap: () => [[{ path: 'Isle/Level.dat', bytes: new Uint8Array(10) }], { name: 'Isle' }],
  drawMap: ({ world }) => [world, { colorBy: 'idle', size: 256, area: { circle: { center: [0, 0], radius: 9 } } }],
  contentsToCsv: () => [[], []],
  isMapFile: () => ['Isle/Level.dat'],

  billOfMaterials: ({ world }) => [world, [FLOOR]],
  billToCsv: ({ world }) => [billOfMaterials(world)],
  findBases: ({ world }) => [world, { gap: 9 }],
  basesToCsv: ({ world }) => [findBases(world), 1, surveyBases(world)],
  findRooms: ({ world }) => [world, [FLOOR], { openDoors: true }],
  findWeakPoints: ({ world }) => [world, { among: [FLOOR], limit: 1, assumeCollapse: true }],
  planRaid: ({ world, catalog }) => {
    const [{ key }] = catalog.weapons();
    return [world, [0, 1, 0], { weapons: [key], prices: { [key]: 1 }, destroy: false, effort: 1, openDoors: true }];
  },

  'new Authority': () => [
    new World(),
    { interest: 1, allow: ['move'], trustPosition: true, requestsPerSecond: 9, journal: ignore },
  ],
  'authority.connect': () => [by, ignore, { editor: true, onClose: ignore, buffered: () => 0, pace: ignore }],
  'connection.receive': () => [new Uint8Array([1, 0, 1])],
  'connection.update': () => [{ position: [0, 0, 0], group: '9' }],
  'connection.sees': () => [[0, 0, 0]],
  replay: ({ world }) => [world, journalEntry(world)],
  'new Replica': () => [ignore, { predict: true, onStatus: ignore }],
  'replica.place': () => [floor],
  'replica.salvage': () => [PILLAR],
  'replica.repair': () => [FLOOR, { amount: 5 }],
  'replica.damage': () => [FLOOR, damage],
  'replica.move': () => [PILLAR, { position: [-3, 2.125, 3], yaw: 0 }],
  'replica.setData': () => [FLOOR, data],
  'replica.use': () => [DOOR],
  'replica.upgrade': () => [FLOOR, 'floor_pine'],
  'replica.setLocked': () => [FLOOR, true],
  'replica.setGuests': () => [FLOOR, [owner]],
  'replica.run': () => [commands],
  'replica.look': () => [[0, 0, 0]],
};
