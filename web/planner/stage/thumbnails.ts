import type { Item } from 'basewright';
import { Daylight } from 'basewright/three';
import { Box3, OrthographicCamera, Scene, Sphere, Vector3, WebGLRenderer } from 'three';
import { breathe } from '../app/status.js';
import type { Stage } from './stage.js';

const PIXELS = 112;
const VIEWPOINT = new Vector3(0.6, 0.62, 1).normalize();
/** A floor is ten metres deep, and is known by its top. */
const FLOOR_SQUASH = 0.16;
/** Drawing yields to the page after this long. */
const SLICE_MS = 12;

/** Pictures of items, drawn when first asked for. */
export class Thumbnails {
  readonly #stage: Stage;
  readonly #pictures = new Map<string, Promise<string | null>>();
  readonly #scene = new Scene().add(new Daylight('light'));
  #renderer: WebGLRenderer | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #sliceStart = 0;

  constructor(stage: Stage) {
    this.#stage = stage;
  }

  /** A data URL, or null if the item cannot be drawn. */
  of(item: Item): Promise<string | null> {
    // A mod's key can stand for another shape in another plan.
    const look = [item.key, item.construct, item.shape, item.build].join();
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
    const object = this.#stage.view.itemObject(item.key);
    if (item.construct?.startsWith('floor')) object.scale.y *= FLOOR_SQUASH;
    const { center, radius } = new Box3().setFromObject(object).getBoundingSphere(new Sphere());
    const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, radius * 4);
    camera.position.copy(center).addScaledVector(VIEWPOINT, radius * 2);
    camera.lookAt(center);
    this.#renderer.render(this.#scene.add(object), camera);
    object.removeFromParent();
    object.dispose();
    return this.#renderer.domElement.toDataURL();
  }
}
