/** What the core knows of an item, drawn over its model, so that a kit's author can see where the two disagree. */
import type { Model, PieceId, Solid, World } from 'basewright';
import {
  Box3,
  BufferGeometry,
  CanvasTexture,
  Color,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  OctahedronGeometry,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
  Vector3,
} from 'three';
import type { Painter } from '../pieces/painter.js';

const COLORS = { solid: 0x00c8f0, slot: 0xff4fc3, hinge: 0xff5a36, grid: 0xffc53d } as const;
/** Each has its own labels, and more would only hide each other. */
const MAX_PIECES = 64;
const ON_TOP = { transparent: true, depthTest: false, depthWrite: false, fog: false, toneMapped: false };
const UP = new Vector3(0, 1, 0);

/** The same type always gets the same colour. */
function cornerColor(type: string): Color {
  if (type === 'grid') return new Color(COLORS.grid);
  const hue = [...type].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 997, 0) / 997;
  return new Color().setHSL(0.22 + 0.58 * hue, 0.85, 0.6, SRGBColorSpace);
}

/** The ends of the segments of a closed outline. */
const loop = (points: readonly Vector3[]): Vector3[] =>
  points.flatMap((point, index) => [point, points[(index + 1) % points.length] ?? point]);

function solidLines({ profile, extrusion }: Solid): Vector3[] {
  const near = profile.map((point) => new Vector3(...point));
  const swept = (point: Vector3): Vector3 => new Vector3(...extrusion).add(point);
  return [...loop(near), ...loop(near.map(swept)), ...near.flatMap((point) => [point, swept(point)])];
}

/** An opening is upright, unless it is for a hatch. */
function slotLines({ type, center, size: [width, height], yaws: [yaw = 0] }: Model['slots'][number]): Vector3[] {
  const at = (x: number, y: number): Vector3 =>
    new Vector3(x * width)
      .setComponent(type === 'hatch' ? 2 : 1, y * height)
      .applyAxisAngle(UP, yaw)
      .add(new Vector3(...center));
  return loop([at(-0.5, -0.5), at(0.5, -0.5), at(0.5, 0.5), at(-0.5, 0.5)]);
}

/** One item's solids, corners with their indices and types, slots and hinge. */
export class FormDrawing extends Group {
  readonly #owned: { dispose(): void }[] = [];
  /** The height of a label, in metres. */
  readonly #unit: number;

  constructor({ solids, corners, slots, opens }: Model) {
    super();
    const edges = solids.flatMap(solidLines);
    const box = new Box3().setFromPoints(edges);
    const reach = box.getSize(new Vector3()).length();
    this.#unit = 0.055 * reach;
    this.#addLines('solids', edges, COLORS.solid);
    for (const slot of slots) {
      this.#addLines('slot', slotLines(slot), COLORS.slot);
      this.#addLabel(slot.type, new Color(COLORS.slot), new Vector3(...slot.center));
    }
    if (opens) {
      const half = new Vector3(...opens.axis).setLength(reach / 2);
      const middle = new Vector3(...opens.hinge);
      middle.add(box.getCenter(new Vector3()).sub(middle).projectOnVector(half));
      const ends = [-1, 1].map((sign) => middle.clone().addScaledVector(half, sign));
      this.#addLines('hinge', ends, COLORS.hinge);
    }
    const diamond = this.#own(new OctahedronGeometry(0.4 * this.#unit));
    for (const [index, { at, type }] of corners.entries()) {
      const color = cornerColor(type);
      const mark = new Mesh(diamond, this.#own(new MeshBasicMaterial({ color, ...ON_TOP })));
      this.#addPart('corner', mark).position.fromArray(at);
      this.#addLabel(type === 'grid' ? `${index}` : `${index} ${type}`, color, mark.position);
    }
  }

  override dispose(): void {
    for (const owned of this.#owned.splice(0)) owned.dispose();
  }

  #own<T extends { dispose(): void }>(owned: T): T {
    this.#owned.push(owned);
    return owned;
  }

  #addPart(name: string, part: Object3D): Object3D {
    this.add(Object.assign(part, { name, renderOrder: part instanceof Sprite ? 4 : 3 }));
    return part;
  }

  #addLines(name: string, points: Vector3[], color: number): void {
    const geometry = this.#own(new BufferGeometry().setFromPoints(points));
    this.#addPart(name, new LineSegments(geometry, this.#own(new LineBasicMaterial({ color, ...ON_TOP }))));
  }

  #addLabel(text: string, color: Color, at: Vector3): void {
    const pen = globalThis.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext('2d');
    if (!pen) return;
    const { canvas } = pen;
    const font = 'bold 44px system-ui, sans-serif';
    pen.font = font;
    Object.assign(canvas, { width: Math.min(Math.ceil(pen.measureText(text).width) + 28, 1024), height: 64 });
    Object.assign(pen, { font, fillStyle: '#161b23', textBaseline: 'middle' }).roundRect(0, 0, canvas.width, 64, 14);
    pen.fill();
    Object.assign(pen, { fillStyle: color.getStyle() }).fillText(text, 14, 34);
    const map = this.#own(Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace }));
    const label = new Sprite(this.#own(new SpriteMaterial({ map, ...ON_TOP })));
    label.scale.set(canvas.width / canvas.height, 1, 1).multiplyScalar(this.#unit);
    label.center.set(0.5, -0.45);
    this.#addPart('label', label).position.copy(at);
  }
}

/** The forms of some of a world's pieces. */
export class Forms extends Group {
  readonly #world: World;
  readonly #painter: Painter;
  readonly #drawings = new Map<string, FormDrawing>();
  #ids: readonly PieceId[] = [];

  constructor(world: World, painter: Painter) {
    super();
    this.name = 'forms';
    this.#world = world;
    this.#painter = painter;
  }

  /** Without ids, it shows the same pieces as they are now. */
  show(ids = this.#ids): void {
    this.#ids = ids.slice(0, MAX_PIECES);
    this.clear();
    if (ids.length === 0) return;
    this.#painter.measure(this.#ids, (_, { matrix }, { item, kind }) => {
      const drawing = this.#drawings.get(item) ?? new FormDrawing(this.#world.model(item, kind));
      this.#drawings.set(item, drawing);
      const copy = new Group().add(...drawing.children.map((part) => part.clone()));
      copy.applyMatrix4(matrix);
      this.add(copy);
      // This may run during a render, after three has updated the scene's matrices.
      copy.updateMatrixWorld(true);
    });
  }

  /** Stops three's raycaster from looking inside. */
  override raycast(): boolean {
    return false;
  }

  /** Frees the drawings, which the next `show` makes anew. */
  release(): void {
    this.clear();
    for (const drawing of this.#drawings.values()) drawing.dispose();
    this.#drawings.clear();
  }
}
