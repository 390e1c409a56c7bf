import {
  type Actor,
  BasewrightError,
  Catalog,
  type Events,
  type Item,
  init,
  type Placement,
  type Ray,
  type Result,
  type Vec3,
  World,
  type WorldOptions,
} from 'basewright';
import { expect } from 'vitest';

await init();

export const DAY = 86_400;
export const STOREY = 4.25;
export const QUARTER = Math.PI / 2;
export const alice: Actor = { type: 'player', id: 'alice' };
export const bob: Actor = { type: 'player', id: 'bob' };

export const radians = (degrees: number) => (degrees * Math.PI) / 180;
export const down = (x: number, z: number, from = 50): Ray => ({ origin: [x, from, z], direction: [0, -1, 0] });
export const distance = (a: Vec3, b: Vec3) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
export const sorted = (ids: Iterable<number>) => [...ids].sort((a, b) => a - b);
export const near = (values: readonly number[], digits = 3) => values.map((value) => expect.closeTo(value, digits));

export function ok<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`refused with ${result.reason}: ${result.message}`);
  return result;
}

export function must<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error('there is no such value');
  return value;
}

export const verdict = (result: Result) => (result.ok ? 'ok' : result.reason);

/** The code and message of what a call throws. */
export function thrown(call: () => unknown): string {
  try {
    call();
  } catch (error) {
    if (error instanceof BasewrightError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return 'nothing';
}

export function record<K extends keyof Events>(world: World, name: K): Events[K][] {
  const events: Events[K][] = [];
  world.on(name, (event) => events.push(event));
  return events;
}

/** The stock catalog, and a copy of one of its items called `custom`. */
export function withCustom(like: string, changes: Partial<Item>): Catalog {
  const { guid, legacyId, ...item } = must(Catalog.stock().get(like));
  return Catalog.stock().with([{ ...item, key: 'custom', ...changes }]);
}

/** Builds in a frame of its own, so that one test can run at any position and yaw. */
export class Site {
  readonly world: World;
  origin: Vec3 = [0, 0, 0];
  yaw = 0;
  by: Actor | undefined;

  constructor(options?: WorldOptions | World) {
    this.world = options instanceof World ? options : new World(options);
  }

  at(origin: Vec3, yaw = 0, by?: Actor): Site {
    return Object.assign(new Site(this.world), { origin, yaw, by });
  }

  point([side, up, forward]: Vec3): Vec3 {
    const [sin, cos, [x, y, z]] = [Math.sin(this.yaw), Math.cos(this.yaw), this.origin];
    return [x + side * cos + forward * sin, y + up, z - side * sin + forward * cos];
  }

  placement(item: string, local: Vec3, yaw = 0): Placement {
    return { item, position: this.point(local), yaw: this.yaw + yaw };
  }

  check(item: string, local: Vec3, yaw = 0): string {
    return verdict(this.world.check(this.placement(item, local, yaw), this.by));
  }

  put(item: string, local: Vec3 = [0, 0, 0], yaw = 0): number {
    return ok(this.world.place(this.placement(item, local, yaw), this.by)).id;
  }

  spawn(item: string, local: Vec3 = [0, 0, 0], yaw = 0): number {
    return ok(this.world.spawn(this.placement(item, local, yaw))).id;
  }

  /** A floor, two pillars, and a wall on its forward edge. */
  front(item = 'wall_maple') {
    const floor = this.put('floor_maple');
    const pillars = [-3, 3].map((side) => this.put('pillar_maple', [side, STOREY / 2, 3]));
    return { floor, pillars, wall: this.put(item, [0, STOREY / 2, 3]) };
  }

  /** One closed cell. Its walls go forward, right, back and left. */
  room({ walls: items = [] as string[], roof = 'roof_maple', storey = 0 } = {}) {
    const floor = storey === 0 ? this.put('floor_maple') : 0;
    const y = (storey + 0.5) * STOREY;
    const pillars = [-3, 3].flatMap((side) => [-3, 3].map((forward) => this.put('pillar_maple', [side, y, forward])));
    const middles: Vec3[] = [
      [0, y, 3],
      [3, y, 0],
      [0, y, -3],
      [-3, y, 0],
    ];
    const walls = middles.map((middle, side) => this.put(items[side] ?? 'wall_maple', middle, side * QUARTER));
    return { floor, pillars, walls, roof: this.put(roof, [0, (storey + 1) * STOREY, 0]) };
  }

  get(id: number) {
    return must(this.world.get(id));
  }
}
