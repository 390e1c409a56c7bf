import type { Item } from 'basewright';
import { Daylight } from 'basewright/three';
import { Box3, OrthographicCamera, Scene, Vector3, WebGLRenderer } from 'three';
import { outlineOf, QUARTER_TURN } from '../../state/geometry.js';
import type { PlanKit } from '../../state/kit.js';
import { cornersOf, isFromKit, roleOf } from '../../state/roles.js';
import { breathe } from '../../state/status.js';
import type { Stage } from './stage.js';

const PIXELS = 112;
const VIEWPOINT = new Vector3(0.6, 0.62, 1).normalize();
const MARGIN = 1.14;
/** A floor is ten metres deep, and is known by its top. */
const FLOOR_SQUASH = 0.16;
/** Drawing yields to the page after this long. */
const SLICE_MS = 12;

/** Pictures of items, drawn when first asked for. */
export class Thumbnails {
  readonly #stage: Stage;
  readonly #pictures = new Map<string, Promise<string | null>>();
  readonly #scene = new Scene().add(new Daylight('light'));
  /** Whose models the pictures show. */
  #kit: PlanKit | null = null;
  #renderer: WebGLRenderer | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #sliceStart = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** A data URL, or null if the item cannot be drawn. */
  of(item: Item, kit: PlanKit | null): Promise<string | null> {
    if (kit !== this.#kit) this.#pictures.clear();
    this.#kit = kit;
    // A key can stand for another shape in another plan.
    const look = JSON.stringify([item.key, item.construct, item.shape, item.build, item.form]);
    let picture = this.#pictures.get(look);
    if (!picture) {
      picture = this.#queue
        .then(() => this.#draw(item))
        .catch(() => {
          this.#pictures.delete(look);
          return null;
        });
      this.#queue = picture;
      this.#pictures.set(look, picture);
    }
    return picture;
  }

  async #draw(item: Item): Promise<string> {
    if (performance.now() - this.#sliceStart > SLICE_MS) {
      await breathe();
      this.#sliceStart = performance.now();
    }
    this.#renderer ??= new WebGLRenderer({ alpha: true, antialias: true });
    this.#renderer.setSize(PIXELS, PIXELS);
    const { view } = this.#stage;
    const object = view.itemObject(item.key);
    if (item.construct?.startsWith('floor') && !isFromKit(item)) object.scale.y *= FLOOR_SQUASH;
    // These descend towards their front, and would be seen edge on.
    if (item.shape === 'stairs' || item.shape === 'ramp') object.rotation.y = Math.PI;
    if (roleOf(item) === 'slope') object.rotation.y = turnToFace(item);
    object.updateMatrix();
    const camera = cameraOn(
      outlineOf(view.world, item.key).map((point) => new Vector3(...point).applyMatrix4(object.matrix)),
    );
    this.#renderer.render(this.#scene.add(object), camera);
    object.removeFromParent();
    object.dispose();
    return this.#renderer.domElement.toDataURL();
  }
}

/** The quarter turns after which a kit's slope descends towards the viewer. */
function turnToFace(item: Item): number {
  const corners = cornersOf(item).map((corner) => new Vector3(...corner));
  const mean = corners.reduce((sum, corner) => sum.add(corner), new Vector3()).divideScalar(corners.length);
  const downhill = corners.reduce((sum, corner) => sum.addScaledVector(corner, mean.y - corner.y), new Vector3());
  const turn = Math.atan2(VIEWPOINT.x, VIEWPOINT.z) - Math.atan2(downhill.x, downhill.z);
  return Math.round(turn / QUARTER_TURN) * QUARTER_TURN;
}

/** A camera whose square picture just holds the points. */
function cameraOn(points: Vector3[]): OrthographicCamera {
  const camera = new OrthographicCamera();
  camera.position.copy(VIEWPOINT).multiplyScalar(100);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const seen = new Box3().setFromPoints(points.map((point) => camera.worldToLocal(point)));
  const { x, y } = seen.getCenter(new Vector3());
  const size = seen.getSize(new Vector3());
  const half = (Math.max(size.x, size.y) * MARGIN) / 2;
  Object.assign(camera, { left: x - half, right: x + half, top: y + half, bottom: y - half });
  camera.updateProjectionMatrix();
  return camera;
}
