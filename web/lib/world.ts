import { asNumber, asObject, asVec3, invalid } from './arguments.js';
import { Catalog } from './catalog.js';
import { Core } from './core.js';
import { anyEngine, type Engine, engineOf, loaded } from './engines.js';
import { expandPreset, splitOptions, type WorldOptions } from './options.js';
import { hasSecret, liftSecrets, splitSecrets } from './secrets.js';
import type {
  BatchResult,
  Events,
  Hits,
  Hooks,
  Instances,
  Model,
  Neighbours,
  Piece,
  PieceRecord,
  Result,
  RunOptions,
  Snap,
  Terrain,
  TerrainFunction,
  TerrainPatch,
  Transform,
  Zone,
} from './types.js';
import type {
  Aabb,
  Actor,
  Arrangement,
  Blast,
  Box,
  Command,
  Damage,
  Damaged,
  Exploded,
  FullRules,
  Hit,
  Kind,
  Link,
  Owner,
  PieceData,
  PieceId,
  Placement,
  Preset,
  Problem,
  Ray,
  RayFilter,
  Repair,
  Repaired,
  Rules,
  Salvaged,
  Shelter,
  Slot,
  Spawn,
  Vec3,
  WorldHandle,
} from './wasm/basewright.js';

type Ids = readonly PieceId[] | Uint32Array;
type Numbers = Float32Array | Float64Array | readonly number[];

/**
 * A set of pieces, and the rules that they live by.
 *
 * A rule that says no returns a `Refusal`. A caller's mistake throws a `BasewrightError`. Neither changes anything.
 * Commands take an optional actor, `by`. Without one the caller is trusted: access, reach, claims and zones don't apply.
 */
export class World {
  readonly #core: Core;
  readonly #engine: Engine;
  #catalog: Catalog | undefined;

  constructor(options?: WorldOptions) {
    const ofHandle = engineOf(options, 'WorldHandle');
    this.#engine = ofHandle ?? new.target.engine();
    this.#core = new Core(
      ofHandle
        ? (options as unknown as WorldHandle)
        : this.#engine.WorldHandle.create(...splitOptions(options, this.#engine)),
    );
    this.#catalog = ofHandle ? undefined : options?.catalog;
  }

  /** @internal The wasm module that makes new worlds. */
  static engine(): Engine {
    return anyEngine();
  }

  /** @internal */
  static around(handle: WorldHandle): World {
    return new World(handle as unknown as WorldOptions);
  }

  /** @internal For what only the full module can do. */
  static coreOf(world: World): Core {
    const core = World.anyCoreOf(world);
    if (world.#engine !== loaded.full) throw invalid('this needs a world of "basewright", not of "basewright/core"');
    return core;
  }

  /** @internal */
  static anyCoreOf(world: World): Core {
    if (!(world instanceof Object && #core in world)) throw invalid('world must be a World');
    return world.#core;
  }

  // Storing

  /** Opens what `save` gave, in this or any earlier release. A given catalog or terrain stands in for the world's own. */
  static load(blob: Uint8Array, options: Pick<WorldOptions, 'catalog' | 'history' | 'terrain'> = {}): World {
    return World.loadIn(anyEngine(), blob, options);
  }

  /** @internal */
  static loadIn(engine: Engine, blob: Uint8Array, options: Parameters<typeof World.load>[1] = {}): World {
    const { terrain, ...rest } = asObject(options, 'options');
    const world = World.around(
      engine.WorldHandle.load(blob, ...splitOptions(rest, engine), rest.catalog !== undefined),
    );
    try {
      if (terrain !== undefined) world.setTerrain(terrain);
    } catch (error) {
      world.free();
      throw error;
    }
    return world;
  }

  /** Everything in the world, as bytes. Equal worlds give equal bytes. */
  save(): Uint8Array {
    return this.#core.handle.save();
  }

  /** A short hash of all that `save` holds, but for the items that no piece uses. */
  digest(): string {
    return this.#core.handle.digest();
  }

  /** Rebuilds a world from records. Ids and unknown items are kept; regions, links and support are worked out anew. */
  static fromRecords(records: readonly PieceRecord[], options?: WorldOptions): World {
    return World.fromRecordsIn(anyEngine(), records, options);
  }

  /** @internal */
  static fromRecordsIn(engine: Engine, records: readonly PieceRecord[], options?: WorldOptions): World {
    return World.around(engine.WorldHandle.fromRecords(liftSecrets(records), ...splitOptions(options, engine)));
  }

  /** Every piece as plain, JSON-safe data, in id order. */
  collectRecords(): PieceRecord[] {
    return this.#core.handle.records();
  }

  /** A copy with no hooks, conditions, listeners or history, to try things in. It costs nothing until one changes. */
  fork(): World {
    return World.around(this.#core.handle.fork());
  }

  /** Releases its memory. After this, every call but `free` throws `freed`. */
  free(): void {
    this.#core.free();
  }

  // State and settings

  /** The number of pieces. */
  get size(): number {
    return this.#core.handle.size();
  }

  /** The clock, in seconds. Only `advance` moves it. */
  get time(): number {
    return this.#core.handle.time();
  }

  /** The id that the next piece gets. Store it with the records, to give to `fromRecords`. */
  get nextId(): number {
    return this.#core.handle.nextId();
  }

  /** What can be built in it. */
  get catalog(): Catalog {
    const { handle } = this.#core;
    if (!this.#catalog || !handle.hasCatalog(Catalog.handleOf(this.#catalog, this.#engine))) {
      this.#catalog = Catalog.around(handle.catalog());
    }
    return this.#catalog;
  }

  /** What is wrong with it now: pieces whose item has changed kind. */
  get problems(): Problem[] {
    return this.#core.handle.problems();
  }

  /** A copy of its rules, with every value filled in. */
  get rules(): FullRules {
    return this.#core.handle.rules();
  }

  /** Where pivots may be. */
  get bounds(): Aabb {
    return this.#core.handle.bounds();
  }

  /** A copy of its ground. With a function that is null, and `groundHeight` has the answers. */
  get terrain(): Terrain {
    return this.#core.handle.terrain();
  }

  /** A copy of its obstacles. */
  get obstacles(): Box[] {
    return this.#core.handle.obstacles();
  }

  /** A copy of its zones. */
  get zones(): Zone[] {
    return this.#core.handle.zones();
  }

  /** Replaces the rules. Nothing falls, but another grid gives every structure other corners. */
  setRules(rules: Preset | Rules): void {
    this.#core.notify(this.#core.handle.setRules(expandPreset(rules)));
  }

  /** Adds definitions, which win over the old ones. They resolve unknown items, and put those pieces on the grid. */
  setCatalog(catalog: Catalog): void {
    this.#core.notify(this.#core.handle.setCatalog(Catalog.handleOf(catalog, this.#engine)));
  }

  /** Replaces the ground. Pieces stay where they are. */
  setTerrain(terrain: Terrain | TerrainFunction): void {
    this.#core.notify(this.#core.handle.setTerrain(terrain, false));
  }

  /** Changes part of the heightmap. A floor that this leaves without ground is no longer grounded, but nothing falls. */
  patchTerrain(patch: TerrainPatch): void {
    this.#core.notify(this.#core.handle.patchTerrain(patch));
  }

  /** Replaces the boxes that stand for the game's own rocks and houses. */
  setObstacles(obstacles: readonly Box[]): void {
    this.#core.notify(this.#core.handle.setObstacles(obstacles));
  }

  /** Replaces the zones. */
  setZones(zones: readonly Zone[]): void {
    this.#core.notify(this.#core.handle.setZones(zones));
  }

  // Queries

  /** A copy of a piece. */
  get(id: PieceId): Piece | undefined {
    return this.#core.handle.get(id);
  }

  /** Every id, ascending. */
  ids(): Uint32Array {
    return this.#core.handle.ids();
  }

  /** Every piece, in id order. Those that are removed on the way are left out. */
  pieces(): Iterable<Piece> {
    return this.#each(this.ids());
  }

  *#each(ids: Uint32Array): Generator<Piece> {
    for (const id of ids) {
      const piece = this.get(id);
      if (piece) yield piece;
    }
  }

  /** The ids whose pivot is within the radius, in no set order. */
  within(center: Vec3, radius: number): Uint32Array {
    const { handle } = this.#core;
    asVec3(center, 'center');
    return handle.within(center[0], center[1], center[2], asNumber(radius, 'radius'));
  }

  /** `within` for many centres, which are three numbers each. */
  withinAll(centers: Numbers, radius: number): Neighbours {
    return this.#core.handle.withinAll(centers, asNumber(radius, 'radius'));
  }

  /** The ids whose pivot is in a region, ascending. Regions are 128 m squares, and the origin is in (32, 32). */
  inRegion(x: number, z: number): Uint32Array {
    return this.#core.handle.inRegion(x, z);
  }

  /** An owner's pieces, ascending. */
  ownedBy(owner: Owner): Uint32Array {
    return this.#core.handle.ownedBy(owner);
  }

  /** Whether the actor owns a piece, shares its group, or is in the faction that owns it. */
  hasAccess(id: PieceId, actor: Actor): boolean {
    return this.#core.handle.hasAccess(id, actor);
  }

  /** The first piece, obstacle or ground that a ray meets. It passes through `ignore`, and through the other `kind`. */
  raycast(ray: Ray, maxDistance: number = Number.POSITIVE_INFINITY, options?: RayFilter): Hit | null {
    const { handle } = this.#core;
    const origin = asVec3(asObject(ray, 'ray').origin, 'ray.origin');
    const direction = asVec3(ray.direction, 'ray.direction');
    const limit = asNumber(maxDistance, 'maxDistance');
    // The ray goes in, and its hit comes out, as plain numbers: that is ten times cheaper than objects.
    const id = handle.raycast(
      origin[0],
      origin[1],
      origin[2],
      direction[0],
      direction[1],
      direction[2],
      limit,
      options,
    );
    if (id < 0) return null;
    const { hitNumber } = this.#engine;
    return {
      id: id || null,
      point: [hitNumber(0), hitNumber(1), hitNumber(2)],
      normal: [hitNumber(3), hitNumber(4), hitNumber(5)],
      distance: hitNumber(6),
    };
  }

  /** `raycast` for many rays, with no object for each. A ray is six numbers: its origin, then its direction. */
  raycastAll(rays: Numbers, maxDistance: number = Number.POSITIVE_INFINITY, options?: RayFilter): Hits {
    return this.#core.handle.raycastAll(rays, asNumber(maxDistance, 'maxDistance'), options);
  }

  /** How well a point, such as a player's head, is shut in. It looks only nearby. */
  shelterAt(point: Vec3): Shelter {
    const { handle } = this.#core;
    asVec3(point, 'point');
    return handle.shelterAt(point[0], point[1], point[2]);
  }

  /** The pieces whose pivot is in a claim, itself included, ascending. */
  claimed(id: PieceId): Uint32Array {
    return this.#core.handle.claimed(id);
  }

  /** 0 at its material's `min`, and 1 at its `max`. Null unless the rules have `stability` and it is on the grid. */
  stability(id: PieceId): number | null {
    return this.#core.handle.stability(id) ?? null;
  }

  /** The terrain's height at a point, or null if it is unknown. */
  groundHeight(x: number, z: number): number | null {
    return this.#core.handle.groundHeight(x, z) ?? null;
  }

  /** A piece's openings for barricades, with what fills them. */
  slots(id: PieceId): Slot[] {
    return this.#core.handle.slots(id);
  }

  /** Each of a piece's corners, edges and slots, with the other pieces there. */
  links(id: PieceId): Link[] {
    return this.#core.handle.links(id);
  }

  /** The structures with no chain of links to a floor, ascending. */
  floating(): Uint32Array {
    return this.#core.handle.floating();
  }

  /** A piece and all that is joined to it, by links and by hosting, ascending. */
  connected(id: PieceId): Uint32Array {
    return this.#core.handle.connected(id);
  }

  /** What else would go, under the world's rules, if these pieces were removed. */
  wouldFall(ids: Ids): Uint32Array {
    return this.#core.handle.wouldFall(ids);
  }

  /** An item's solid parts, for a renderer. `kind` chooses the placeholder of an unknown item. */
  model(item: string, kind?: Kind): Model {
    return this.#core.handle.model(item, kind);
  }

  /** Those of these pieces that exist, as typed arrays, for a renderer. */
  instances(ids: Ids): Instances {
    return this.#core.handle.instances(ids);
  }

  // Planning a placement

  /**
   * Where an item would go for a player who points along a ray. `turn` is the yaw of a first floor or a free barricade,
   * and on the grid picks the nearest orientation that fits. `lift`, from −1 to 1, raises a first floor. With `taken`,
   * the spot that is aimed at is given even if it is taken, with its refusal.
   */
  snap(
    item: string,
    ray: Ray,
    options?: {
      turn?: number | undefined;
      lift?: number | undefined;
      by?: Actor | undefined;
      taken?: boolean | undefined;
    },
  ): Snap | null {
    return this.#core.handle.snap(item, ray, options);
  }

  /** The free spots and slots for an item near a point, nearest first. One that only lacks a pillar counts as free. */
  spots(item: string, near: Vec3, radius: number): Placement[] {
    return this.#core.handle.spots(item, near, radius);
  }

  /** What `place` would say, hooks aside. */
  check(placement: Placement, by?: Actor): Result {
    return this.#core.handle.check(placement, by);
  }

  /** The stability that a placement would have, or null as for `stability`. */
  stabilityAt(placement: Placement): number | null {
    return this.#core.handle.stabilityAt(placement) ?? null;
  }

  /** The placements of `pillar` that a wall or rampart lacks. */
  pillarsFor(wall: Placement, pillar: string): Placement[] {
    return this.#core.handle.pillarsFor(wall, pillar);
  }

  /** What a drag lays: a rectangle of floors, roofs or pillars, or a run or a ring of walls. It is not validated. */
  fill(from: Placement, to: Vec3): Placement[] {
    return this.#core.handle.fill(from, to);
  }

  /** The placements that would make these pieces again. */
  blueprint(ids: Ids): Placement[] {
    return this.#core.handle.blueprint(ids);
  }

  /** The same placements, mirrored, turned and shifted together. */
  arrange(placements: readonly Placement[], how: Arrangement): Placement[] {
    return this.#core.handle.arrange(placements, how);
  }

  // Commands

  /** Places a piece by the rules. One within 5 cm and 1° of a spot is moved onto it. */
  place(placement: Placement, by?: Actor): Result<{ id: PieceId }> {
    return this.#core.notify(this.#core.handle.place(placement, by));
  }

  /** The trusted way in. It checks only the bounds, and that a structure's pivot is free, and runs no hooks. */
  spawn(piece: Spawn): Result<{ id: PieceId }> {
    return this.#core.notify(this.#core.handle.spawn(piece));
  }

  /** Hurts a piece. At 0 health it is removed, with all that it held up. */
  damage(id: PieceId, damage: Damage, by?: Actor): Result<Damaged> {
    return this.#core.notify(this.#core.handle.damage(id, damage, by));
  }

  /** Hurts the pieces in reach of a blast, nearest first, unless a piece that still stands covers them. */
  explode(blast: Blast, by?: Actor): Exploded {
    return this.#core.notify(this.#core.handle.explode(blast, by));
  }

  /** Adds health, up to the maximum. */
  repair(id: PieceId, repair: Repair, by?: Actor): Result<Repaired> {
    return this.#core.notify(this.#core.handle.repair(id, repair, by));
  }

  /** Picks a piece up. It needs access. */
  salvage(id: PieceId, by?: Actor): Result<Salvaged> {
    return this.#core.notify(this.#core.handle.salvage(id, by));
  }

  /** Deletes a piece with no hooks, drops or returns. */
  remove(id: PieceId): Result<{ removed: PieceId[] }> {
    return this.#core.notify(this.#core.handle.remove(id));
  }

  /** Asks to move a piece, with what it hosts. It needs access, and keeps to hooks, bounds, claims and zones. */
  move(id: PieceId, to: Transform, by?: Actor): Result {
    return this.#core.notify(this.#core.handle.move(id, to, by));
  }

  /** Moves, turns or scales a piece directly, with what it hosts. It checks only the bounds. */
  setTransform(id: PieceId, to: Transform & { scale?: Vec3 | undefined }): Result {
    return this.#core.notify(this.#core.handle.setTransform(id, to));
  }

  /** Changes owner and group together. Without `group`, the piece has none. */
  setOwner(id: PieceId, owner: Owner | null, group?: string | null): Result {
    return this.#core.notify(this.#core.handle.setOwner(id, owner, group));
  }

  /** Replaces the given parts of a piece's data. It needs access. */
  setData(id: PieceId, data: Partial<PieceData>, by?: Actor): Result {
    if (!hasSecret(data)) return this.#core.notify(this.#core.handle.setData(id, data, by));
    const result = this.run([{ setData: { id, data } }], by);
    return result.ok ? { ok: true } : result;
  }

  /** Opens or shuts a door, gate, shutter or hatch, or a form with `opens`. If locked, it needs access or to be a guest. */
  use(id: PieceId, by?: Actor): Result<{ open: boolean }> {
    return this.#core.notify(this.#core.handle.use(id, by));
  }

  /** Locks or unlocks a piece. It needs access. */
  setLocked(id: PieceId, locked: boolean, by?: Actor): Result {
    return this.#core.notify(this.#core.handle.setLocked(id, locked, by));
  }

  /** Says who else may use a piece or, if it is a claim, build in it. It needs access. */
  setGuests(id: PieceId, guests: readonly Owner[], by?: Actor): Result {
    return this.#core.notify(this.#core.handle.setGuests(id, guests, by));
  }

  /**
   * Swaps a piece's item in place. It keeps its id, owner, data, share of health, and what it hosts.
   * An actor needs access and reach, and the item must be in the old one's `upgradesTo`.
   */
  upgrade(id: PieceId, item: string, by?: Actor): Result {
    return this.#core.notify(this.#core.handle.upgrade(id, item, by));
  }

  /** Moves the clock on, and takes the decay that is due. */
  advance(seconds: number): { removed: PieceId[] } {
    return this.#core.notify(this.#core.handle.advance(seconds));
  }

  /** Marks everything that the actor has access to as active now. */
  touch(actor: Actor): void {
    this.#core.notify(this.#core.handle.touch(actor));
  }

  /** Marks those of these pieces that exist as active now. */
  touchPieces(ids: Ids): void {
    this.#core.notify(this.#core.handle.touchPieces(ids));
  }

  /** Marks the pieces whose decay is due as active now, so that a save which lay unused doesn't crumble at once. */
  restartOverdueDecay(): void {
    this.#core.notify(this.#core.handle.restartOverdueDecay());
  }

  /**
   * Says that the server was down for so many seconds. Under `vanilla`, if that is negative or over half the time to
   * decay, every piece is active now. The clock stays.
   */
  resume(downtime: number): void {
    this.#core.notify(this.#core.handle.resume(downtime));
  }

  /**
   * Runs commands, given as data, as one step. If one is refused, none happens.
   * `spawn`, `remove`, `removeAll`, `setTransform`, `setOwner` and `advance` ignore the actor, unless `untrusted` is set.
   */
  run(commands: readonly Command[], by?: Actor, options?: RunOptions): BatchResult {
    return this.#core.notify(this.#core.handle.run(splitSecrets(commands), by, options));
  }

  /** What `run` would do, hooks aside. It changes nothing, and works on a replica. */
  preview(commands: readonly Command[], by?: Actor, options?: RunOptions): BatchResult {
    return this.#core.handle.preview(splitSecrets(commands), by, options);
  }

  // Hooks, events and history

  /** Runs before a command. It may read the world, change the request or veto it. Returns a function that removes it. */
  hook<K extends keyof Hooks>(
    name: K,
    // biome-ignore lint/suspicious/noConfusingVoidType: a hook that only changes its request returns nothing
    hook: (request: Hooks[K], by: Actor | null) => boolean | string | void,
  ): () => void {
    return this.#core.hook(name, hook);
  }

  /**
   * Adds a rule of placing, which returns false or a message to refuse. It must have no side effects, since `check`,
   * `snap` and `preview` run it too. It gets the final placement. Returns a function that removes it.
   */
  condition(condition: (placement: Readonly<Placement>, by: Actor | null) => boolean | string): () => void {
    return this.#core.condition(condition);
  }

  /** Runs after a command, and may give commands. What it throws is logged. Returns a function that removes it. */
  on<K extends keyof Events>(name: K, listener: (event: Events[K], by: Actor | null) => void): () => void {
    return this.#core.on(name, listener);
  }

  /**
   * Makes several commands one step: one `changed` for each actor, one undo, and a full rollback if the function throws.
   * If a `commit` hook vetoes it, it throws `vetoed`.
   */
  transaction<T>(commands: () => T): T {
    return this.#core.transaction(commands);
  }

  /** Whether there is a step to undo. */
  get canUndo(): boolean {
    return this.#core.handle.canUndo();
  }

  /** Whether there is a step to redo. */
  get canRedo(): boolean {
    return this.#core.handle.canRedo();
  }

  /** Takes back the last command or transaction that changed a piece, and says whether there was one. */
  undo(): boolean {
    return this.#core.notify(this.#core.handle.undo());
  }

  /** Does the last undone step again, and says whether there was one. */
  redo(): boolean {
    return this.#core.notify(this.#core.handle.redo());
  }
}
