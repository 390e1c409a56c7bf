import type { Events, Hit, PieceId, Placement, Ray, Slot, Vec3, World } from 'basewright';
import {
  Box3,
  type Camera,
  Color,
  type ColorRepresentation,
  type Group,
  type Intersection,
  MathUtils,
  Matrix4,
  Object3D,
  type Raycaster,
  type Vector2,
  Vector3,
} from 'three';
import { aNumber, oneOf } from './arguments.js';
import { BeforeRender } from './before-render.js';
import { PlainMeshes } from './export.js';
import { Latest } from './latest.js';
import { ItemLooks } from './look/item-looks.js';
import { Materials, NO_CUT } from './look/materials.js';
import { Models } from './look/models.js';
import { highlightColor, THEMES, type Theme } from './look/palette.js';
import type { Cutaway, WorldViewOptions } from './options.js';
import { FormDrawing, Forms } from './overlays/forms.js';
import { type GhostOptions, Ghosts, ghostColor } from './overlays/ghosts.js';
import { type GridOptions, GridOverlay } from './overlays/grid.js';
import { Markers } from './overlays/markers.js';
import { castPast, intersectionOf, pivotsInRectangle } from './picking.js';
import { Falling } from './pieces/falling.js';
import { Follower } from './pieces/follower.js';
import { COLOR_MODES, type ColorBy } from './pieces/painter.js';
import { Scenery } from './scenery.js';
import { Specimen } from './specimen.js';

const DESTROYED: ReadonlySet<Events['removed']['cause']> = new Set(['damage', 'decay', 'collapse', 'hostRemoved']);

/**
 * Draws a World and follows its changes. Positions are in world coordinates unless they are said to be in the scene's,
 * and so are those of any children that you add.
 */
export class WorldView extends Object3D {
  readonly world: World;
  readonly #looks: ItemLooks;
  readonly #models: Models;
  readonly #materials: Materials;
  readonly #pieces: Follower;
  readonly #falling: Falling;
  readonly #ghosts: Ghosts;
  readonly #forms: Forms;
  readonly #markers = new Markers();
  readonly #grid = new GridOverlay();
  readonly #scenery: Scenery | null;
  readonly #redraw: () => void;
  readonly #latest = new Latest(() => this.#redraw());
  readonly #subscriptions: (() => void)[];
  #stopFalling: (() => void) | null = null;
  #theme: Theme = 'light';
  #cutaway: Cutaway | null = null;

  constructor(world: World, options: WorldViewOptions = {}) {
    super();
    const { handedness = 'right', theme = 'light', scenery = true, falling = true, items = {} } = options;
    const { onRedraw = () => {}, onProgress = () => {} } = options;
    let isConstructed = false;
    this.#redraw = () => isConstructed && onRedraw();
    this.world = world;
    this.scale.z = oneOf('handedness', handedness, ['left', 'right']) === 'left' ? -1 : 1;
    this.#looks = new ItemLooks(items);
    this.#models = new Models(world);
    this.#materials = new Materials(this.#models.atlas);
    this.#pieces = new Follower(world, this.#models, this.#materials, this.#looks, { onRedraw, onProgress });
    this.#falling = new Falling(this.#models, this.#materials, this.#looks);
    this.#ghosts = new Ghosts(this.#models, this.#materials, this.#looks);
    this.#forms = new Forms(world, this.#pieces.painter);
    this.#scenery = scenery ? new Scenery() : null;
    this.add(new BeforeRender((camera) => this.#prepareFrame(camera)));
    this.add(this.#pieces, this.#falling, this.#ghosts, this.#forms, this.#markers, this.#grid);
    if (this.#scenery) this.add(this.#scenery);
    this.theme = theme;
    this.#pieces.repaintAll(true);
    this.falling = falling;
    this.#subscriptions = [
      world.on('changed', (change) => {
        this.#pieces.apply(change);
        this.#forms.show();
        this.#redraw();
      }),
      world.on('reconfigured', () => this.#reconfigure()),
    ];
    // The caller's callback may well use the view, which it doesn't have until now.
    isConstructed = true;
  }

  /** Settles when the view has caught up with the world. Only work on thousands of pieces is ever put off. */
  get ready(): Promise<void> {
    return this.#pieces.idle;
  }

  get theme(): Theme {
    return this.#theme;
  }

  set theme(theme: Theme) {
    const colors = THEMES[oneOf('theme', theme, ['light', 'dark'])];
    this.#latest.set('theme', theme, () => {
      this.#theme = theme;
      this.#markers.setColor(colors.accent);
      this.#grid.material.color.set(colors.grid);
      this.#scenery?.rebuild(this.world, colors);
    });
  }

  /** Assign a function again when its answers have changed. */
  get colorBy(): ColorBy {
    return this.#pieces.painter.colorBy;
  }

  set colorBy(colorBy: ColorBy) {
    if (typeof colorBy !== 'function' && oneOf('colorBy', colorBy, COLOR_MODES) === this.colorBy) return;
    this.#pieces.painter.colorBy = colorBy;
    this.#pieces.repaintAll();
    this.#redraw();
  }

  /** The keys of the items whose definitions are guesses. Their pieces are hatched. */
  get guessed(): Iterable<string> {
    return this.#pieces.painter.guessed;
  }

  set guessed(items: Iterable<string>) {
    const keys = [...items];
    this.#latest.set('guessed', keys, () => {
      this.#pieces.painter.guessed = new Set(keys);
      this.#pieces.repaintAll();
    });
  }

  /** Makes structures see-through, to show the barricades inside. */
  get xray(): boolean {
    return this.#materials.xray.value;
  }

  set xray(xray: boolean) {
    this.#latest.set('xray', xray, () => {
      this.#materials.xray.value = xray;
      this.#pieces.repaintCustom();
    });
  }

  get cutaway(): Cutaway | null {
    return this.#cutaway;
  }

  set cutaway(cutaway: Cutaway | null) {
    const height = cutaway ? aNumber('cutaway.height', cutaway.height) : NO_CUT;
    this.#latest.set('cutaway', cutaway, () => {
      this.#cutaway = cutaway && { ...cutaway };
      this.#materials.cutHeight.value = MathUtils.clamp(height, -NO_CUT, NO_CUT);
      this.#materials.ghostAboveCut.value = cutaway?.ghost ?? false;
      this.#pieces.repaintCustom();
    });
  }

  get falling(): boolean {
    return this.#stopFalling !== null;
  }

  set falling(falling: boolean) {
    this.#stopFalling?.();
    this.#stopFalling = null;
    if (!falling) return;
    this.#stopFalling = this.world.on('removed', (removal) => {
      if (DESTROYED.has(removal.cause)) this.#falling.drop(removal);
    });
  }

  /**
   * Replaces the pieces of a named layer. 'selection', 'warning' and 'hover' have colours of their own. Where layers
   * overlap, the one first used most recently shows, but never 'hover'.
   */
  highlight(layer: string, ids: Iterable<PieceId> | null, color?: ColorRepresentation): void {
    const hex = new Color(color ?? highlightColor(layer)).getHex();
    const changed = this.#pieces.painter.highlight(layer, new Set(ids), hex);
    this.#pieces.repaint(changed);
    if (changed.length > 0) this.#redraw();
  }

  /** Previews one placement or many; null takes the ghost away. */
  setGhost(placements: Placement | readonly Placement[] | null, options: GhostOptions = {}): void {
    const list = [placements ?? []].flat();
    const { name = 'own' } = options;
    const color = ghostColor(options);
    this.#latest.set(`ghost ${name}`, list.length > 0 && [list, color], () => this.#ghosts.set(name, list, color));
  }

  /** Marks the result of `world.spots`. */
  setSpots(spots: readonly Placement[] | null): void {
    this.#latest.set('spots', spots, () => this.#markers.setSpots(spots ?? []));
  }

  /** Marks the result of `world.slots`. */
  setSlots(slots: readonly Slot[] | null): void {
    this.#latest.set('slots', slots, () => this.#markers.setSlots(slots ?? []));
  }

  /** Draws these pieces' solids, corners, slots and hinges over them, for a kit's author. It takes the first 64. */
  setForms(ids: Iterable<PieceId> | null): void {
    const list = [...(ids ?? [])];
    this.#latest.set('forms', list, () => this.#forms.show(list));
  }

  setGrid(grid: GridOptions | null): void {
    this.#latest.set('grid', grid, () => this.#grid.show(grid, this.world));
  }

  /** A raycaster's ray in world coordinates, starting past what the cut-away hides: the ray to give `world.snap`. */
  ray(raycaster: Raycaster): Ray {
    return this.#cast(raycaster).ray;
  }

  /** What the ray meets first, of all that isn't cut away. */
  pick(raycaster: Raycaster): Hit | null {
    return this.#cast(raycaster).hit;
  }

  /** Answers three's `Raycaster` with the first piece on the ray, as a `PieceIntersection`. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    if (this.#subscriptions.length === 0) return;
    const { hit } = this.#cast({ ray: raycaster.ray.clone().recast(raycaster.near) });
    if (!hit || hit.id === null) return;
    const intersection = intersectionOf(this, raycaster, hit.id, hit);
    if (intersection.distance <= raycaster.far) intersections.push(intersection);
  }

  /** The pieces whose pivots are in a rectangle of normalised device coordinates, and that aren't cut away. */
  pickBox(camera: Camera, a: Vector2, b: Vector2): Uint32Array {
    camera.updateWorldMatrix(true, false);
    const toClip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).multiply(this.#toScene());
    return pivotsInRectangle(this.#pieces.painter, this.world.ids(), this.#materials.cutHeight.value, toClip, [a, b]);
  }

  isCutAway(id: PieceId): boolean {
    const cutaway = this.#cutaway;
    let isAbove = false;
    if (cutaway) {
      this.#pieces.painter.measure([id], (_, stamp) => {
        isAbove = stamp.isAbove(cutaway.height);
      });
    }
    return isAbove;
  }

  toScene(point: Vec3): Vector3 {
    return new Vector3(...point).applyMatrix4(this.#toScene());
  }

  toWorld(point: Vector3): Vec3 {
    return point.clone().applyMatrix4(this.#toWorld()).toArray();
  }

  /** The box around some pieces, or all, in scene coordinates. */
  bounds(ids: ArrayLike<PieceId> = this.world.ids()): Box3 {
    const box = new Box3();
    this.#pieces.painter.measure(ids, (_, stamp) => box.union(stamp.box));
    return box.applyMatrix4(this.#toScene());
  }

  /** One piece at the origin, for a thumbnail, or with `form` as `setForms` draws it. It lasts as long as the view. */
  itemObject(item: string, options: { form?: boolean } = {}): Object3D & { dispose(): void } {
    const specimen = new Specimen(this.#models.get(item), this.#materials, this.#looks);
    if (options.form) specimen.add(new FormDrawing(this.world.model(item)));
    specimen.scale.z = Math.sign(this.scale.z);
    return specimen;
  }

  /** Some pieces, or all, as ordinary meshes for `GLTFExporter`: each named for its item, with its id in `userData`. */
  exportMeshes(ids: ArrayLike<PieceId> = this.world.ids()): Group {
    const group = new PlainMeshes(this.#looks).group(this.#pieces.painter, ids);
    group.scale.z = Math.sign(this.scale.z);
    return group;
  }

  /** Stops following the world, leaves the scene and frees what the view holds on the GPU. */
  override dispose(): void {
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
    this.falling = false;
    const parts = [this.#pieces, this.#falling, this.#ghosts, this.#forms, this.#markers, this.#grid];
    for (const part of parts) part.release();
    this.#scenery?.release();
    this.#materials.dispose();
    this.#looks.dispose();
    this.#models.atlas.dispose();
    this.clear().removeFromParent();
  }

  #prepareFrame(camera: Camera): void {
    const now = performance.now();
    const isSwinging = this.#pieces.prepareFrame(camera, now);
    if (isSwinging) this.#forms.show();
    // Afterwards, as a caller may clear its "needs a redraw" flag when this render returns.
    if (this.#falling.animate(now) || isSwinging) queueMicrotask(this.#redraw);
  }

  #reconfigure(): void {
    this.#scenery?.rebuild(this.world, THEMES[this.#theme]);
    this.#grid.fitCells(this.world);
    this.#models.forgetItems();
    this.#forms.release();
    this.#forms.show();
    this.#latest.forget();
    this.#pieces.repaintAll();
    this.#redraw();
  }

  #cast({ ray }: Pick<Raycaster, 'ray'>): ReturnType<typeof castPast> {
    return castPast(this.world, ray.clone().applyMatrix4(this.#toWorld()), (id) => this.isCutAway(id));
  }

  #toScene(): Matrix4 {
    this.updateWorldMatrix(true, false);
    return this.matrixWorld;
  }

  #toWorld(): Matrix4 {
    return new Matrix4().copy(this.#toScene()).invert();
  }
}
