/** Draws the house of an artist's kit with real WebGL, and measures what is drawn. */
import { type Ray, type Vec3, World } from 'basewright';
import { Daylight, loadKit, THEMES, WorldView } from 'basewright/three';
import {
  BufferGeometry,
  Color,
  InstancedMesh,
  Matrix4,
  type Mesh,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { buildHouse } from '../prototype.js';

function trianglesOf({ geometry }: Mesh, matrix: Matrix4): Vector3[] {
  const positions = (geometry.index ? geometry.toNonIndexed() : geometry).getAttribute('position');
  return Array.from({ length: positions.count }, (_, at) =>
    new Vector3().fromBufferAttribute(positions, at).applyMatrix4(matrix),
  );
}

export class Photographer {
  readonly #renderer = new WebGLRenderer({ antialias: true, preserveDrawingBuffer: true });

  private constructor(
    readonly world: World,
    readonly view: WorldView,
  ) {
    this.#renderer.setSize(innerWidth, innerHeight);
    this.#renderer.shadowMap.enabled = true;
    document.body.append(this.#renderer.domElement);
  }

  static async open(url: string): Promise<Photographer> {
    const { catalog, rules, items } = await loadKit(url);
    const world = new World({ catalog, rules });
    buildHouse(world);
    return new Photographer(world, new WorldView(world, { items }));
  }

  draw(eye: Vec3, target: Vec3): void {
    const camera = new PerspectiveCamera(55, innerWidth / innerHeight, 0.2, 500);
    camera.position.fromArray(eye);
    camera.lookAt(...target);
    const scene = new Scene().add(this.view, new Daylight());
    scene.background = new Color(THEMES.light.sky);
    this.#renderer.render(scene, camera);
  }

  /** For each ray that hits a piece: its item, and how far the hit is from the nearest triangle that is drawn. */
  gaps(rays: Ray[]): { item: string; gap: number }[] {
    const points: Vector3[][] = [];
    this.view.updateMatrixWorld();
    this.view.traverseVisible((mesh) => {
      for (let row = 0; mesh instanceof InstancedMesh && row < mesh.count; row++) {
        points.push(trianglesOf(mesh, mesh.getMatrixAt(row, new Matrix4()).premultiply(mesh.matrixWorld)));
      }
    });
    const unmodelled = [...this.world.pieces()].filter(({ item }) => !this.world.catalog.get(item)?.model);
    for (const mesh of this.view.exportMeshes(unmodelled.map(({ id }) => id)).children) {
      mesh.updateWorldMatrix(true, false);
      points.push(trianglesOf(mesh as Mesh, mesh.matrixWorld));
    }
    const drawn = new MeshBVH(new BufferGeometry().setFromPoints(points.flat()));
    return rays.flatMap((ray) => {
      const hit = this.world.raycast(ray);
      const item = hit?.id && this.world.get(hit.id)?.item;
      return item ? [{ item, gap: drawn.closestPointToPoint(new Vector3(...hit.point))?.distance ?? Infinity }] : [];
    });
  }
}

declare global {
  var photographer: Photographer;
}

globalThis.photographer = await Photographer.open('/kit/prototype.json');
