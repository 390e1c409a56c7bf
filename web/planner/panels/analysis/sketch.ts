import type { PieceId, Prism, Room, Vec3, World } from 'basewright';
import {
  BufferGeometry,
  CanvasTexture,
  ConeGeometry,
  CylinderGeometry,
  DoubleSide,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Quaternion,
  SphereGeometry,
  Sprite,
  SpriteMaterial,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const UP = new Vector3(0, 1, 0);
const LINE_RADIUS = 0.11;
const ARROW_EVERY = 3;
/** A room's colour lies just above its floor. */
const CARPET_HEIGHT = 0.32;
const LABEL_PIXELS = 64;
/** Marks show through the base, and through each other in the order they were drawn. */
const ON_TOP = { transparent: true, depthTest: false, depthWrite: false, fog: false, toneMapped: false } as const;

const vector = (point: Vec3): Vector3 => new Vector3(...point);

function facesOf({ profile, extrusion }: Prism): Vector3[][] {
  const near = profile.map(vector);
  const far = near.map((point) => point.clone().add(vector(extrusion)));
  const next = (side: number): number => (side + 1) % near.length;
  return [near, far, ...near.map((_, side) => [near[side], near[next(side)], far[next(side)], far[side]])];
}

function surface(faces: Vector3[][]): BufferGeometry {
  const fan = ([first, ...rest]: Vector3[]): Vector3[] =>
    rest.slice(1).flatMap((point, at) => [first, rest[at], point]);
  return new BufferGeometry().setFromPoints(faces.flatMap(fan));
}

/** The marks that an analysis draws over the plan, in world coordinates. */
export class Sketch extends Group {
  readonly #owned: { dispose(): void }[] = [];

  /** Colours the floors of rooms, up to a height. Stairs are coloured along their slope. */
  rooms(rooms: readonly Room[], color: string, below: number | null): void {
    const carpets = rooms.flatMap(({ cells }) => cells.map(carpetOf));
    const shown = carpets.filter((carpet) => below === null || carpet.some(({ y }) => y < below));
    if (shown.length > 0) this.#outlined(surface(shown), color, 0.42);
  }

  pieces(world: World, ids: readonly PieceId[], color: string, opacity: number): void {
    const { models, model, transforms } = world.instances(Uint32Array.from(ids));
    const solids = models.map(({ item, kind }) => world.model(item, kind).solids);
    const faces = [...model].flatMap((which, index) => {
      const at = index * 10;
      const [position, scale] = [at, at + 7].map((start) => new Vector3().fromArray(transforms, start));
      const pose = new Matrix4().compose(position, new Quaternion().fromArray(transforms, at + 3), scale);
      const ground = world.groundHeight(position.x, position.z) ?? Number.NEGATIVE_INFINITY;
      // Marks show through the ground, and most of a foundation is under it.
      const placed = (point: Vector3): Vector3 => {
        const moved = point.clone().applyMatrix4(pose);
        return moved.setY(Math.max(moved.y, Math.min(ground, position.y)));
      };
      return solids[which].flatMap(facesOf).map((face) => face.map(placed));
    });
    if (faces.length > 0) this.#outlined(surface(faces), color, opacity);
  }

  /** Lines with arrows along them. */
  paths(paths: readonly (readonly Vec3[])[], color: string): void {
    const parts = paths.flatMap((path) => path.slice(1).flatMap((end, at) => arrow(vector(path[at]), vector(end))));
    if (parts.length > 0) this.#fill(mergeGeometries(parts), color, 1);
  }

  balls(centers: readonly Vec3[], radius: number, color: string, opacity: number): void {
    const detail = radius > 1 ? 32 : 10;
    const parts = centers.map((center) => new SphereGeometry(radius, detail, detail).translate(...center));
    if (parts.length > 0) this.#fill(mergeGeometries(parts), color, opacity);
  }

  /** A badge that faces the camera. */
  label(at: Vec3, text: string, color: string): void {
    const canvas = Object.assign(document.createElement('canvas'), { width: LABEL_PIXELS, height: LABEL_PIXELS });
    const context = canvas.getContext('2d');
    if (!context) return;
    const middle = LABEL_PIXELS / 2;
    context.arc(middle, middle, middle - 3, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: color, strokeStyle: 'white', lineWidth: 5 });
    context.fill();
    context.stroke();
    Object.assign(context, { fillStyle: 'white', font: '600 34px Inter, sans-serif', textAlign: 'center' });
    context.fillText(text, middle, middle + 12, LABEL_PIXELS - 16);
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace });
    const badge = new Sprite(new SpriteMaterial({ ...ON_TOP, map }));
    badge.position.set(...at);
    badge.scale.setScalar(1.7);
    this.#put(badge, map, badge.material);
  }

  override dispose(): void {
    for (const resource of this.#owned.splice(0)) resource.dispose();
  }

  #outlined(geometry: BufferGeometry, color: string, opacity: number): void {
    this.#fill(geometry, color, opacity);
    const edges = new LineSegments(new EdgesGeometry(geometry), new LineBasicMaterial({ ...ON_TOP, color }));
    this.#put(edges, edges.geometry, edges.material);
  }

  #fill(geometry: BufferGeometry, color: string, opacity: number): void {
    const material = new MeshBasicMaterial({ ...ON_TOP, color, opacity, side: DoubleSide, forceSinglePass: true });
    this.#put(new Mesh(geometry, material), geometry, material);
  }

  #put(object: Object3D, ...resources: { dispose(): void }[]): void {
    object.renderOrder = 20 + this.children.length;
    this.add(object);
    this.#owned.push(...resources);
  }
}

/** The face of a cell that one stands on. */
function carpetOf(cell: Prism): Vector3[] {
  const height = (face: Vector3[]): number => face.reduce((sum, { y }) => sum + y, 0) / face.length;
  const isUpright = ([a, b, c]: Vector3[]): boolean => Math.abs(b.clone().sub(a).cross(c.clone().sub(a)).y) < 0.1;
  const [lowest] = facesOf(cell)
    .filter((face) => !isUpright(face))
    .sort((a, b) => height(a) - height(b));
  return lowest.map((point) => point.clone().setY(point.y + CARPET_HEIGHT));
}

function arrow(from: Vector3, to: Vector3): BufferGeometry[] {
  const length = from.distanceTo(to);
  const heads = Math.round(length / ARROW_EVERY);
  const head = (_: unknown, index: number): BufferGeometry =>
    new ConeGeometry(LINE_RADIUS * 3, LINE_RADIUS * 7, 8).translate(0, (length * (index + 0.5)) / heads, 0);
  const shaft = new CylinderGeometry(LINE_RADIUS, LINE_RADIUS, length, 6).translate(0, length / 2, 0);
  const turn = new Quaternion().setFromUnitVectors(UP, to.clone().sub(from).normalize());
  return [shaft, ...Array.from({ length: heads }, head)].map((part) =>
    part.applyQuaternion(turn).translate(from.x, from.y, from.z),
  );
}
