/** Draws a gallery of every shape with real WebGL, and reads the pixels back. */
import { Catalog, init, type Vec3, World } from 'basewright';
import { Daylight, WorldView } from 'basewright/three';
import { PerspectiveCamera, PointLight, Raycaster, Scene, Vector2, WebGLRenderer } from 'three';

const [WIDTH, HEIGHT] = [480, 300];

export type Pixel = [red: number, green: number, blue: number, alpha: number];

function gallery(): World {
  const world = new World({ terrain: null });
  const items = Catalog.stock().items();
  const pine = items.filter((item) => item.material === 'pine' && (item.construct || item.build === 'ladder'));
  for (const [index, { key }] of pine.entries()) {
    const position = [(index % 6) * 9 - 22, Math.floor(index / 6) * 9 - 6, 5] as const;
    world.spawn({ item: key, position, yaw: index, scale: index % 4 === 1 ? [0.6, 1.4, 1] : [1, 1, 1] });
  }
  world.spawn({ item: 'stairs_metal', position: [22, 14, 5], rotation: [0.5, 0.1, 0.1, 0.8544] });
  return world;
}

export class Studio {
  readonly renderer = new WebGLRenderer({ alpha: true, preserveDrawingBuffer: true });
  readonly camera = new PerspectiveCamera(45, WIDTH / HEIGHT, 1, 9000);
  readonly scene = new Scene().add(new Daylight());
  world = new World();
  view = new WorldView(this.world);
  #pixels = new Uint8Array(WIDTH * HEIGHT * 4);

  constructor() {
    this.renderer.setSize(WIDTH, HEIGHT);
    this.renderer.shadowMap.enabled = true;
    document.body.append(this.renderer.domElement);
  }

  open(content: 'gallery' | 'nothing', handedness: 'left' | 'right' = 'left'): this {
    this.view.dispose();
    this.world = content === 'gallery' ? gallery() : new World({ terrain: null });
    this.view = new WorldView(this.world, { handedness });
    this.scene.add(this.view);
    return this;
  }

  addLamp(): void {
    const lamp = new PointLight(0xffffff, 50);
    lamp.castShadow = true;
    this.scene.add(lamp);
  }

  draw(eye: Vec3 = [6, 14, 56]): this {
    this.camera.position.fromArray(eye);
    this.camera.lookAt(0, 0, 0);
    this.renderer.render(this.scene, this.camera);
    const gl = this.renderer.getContext();
    gl.readPixels(0, 0, WIDTH, HEIGHT, gl.RGBA, gl.UNSIGNED_BYTE, this.#pixels);
    return this;
  }

  /** The mean of the square of 21 pixels in the middle. */
  middle(): Pixel {
    const mean: Pixel = [0, 0, 0, 0];
    for (let index = 0; index < 21 * 21; index++) {
      const offset = ((HEIGHT / 2 - 10 + Math.floor(index / 21)) * WIDTH + WIDTH / 2 - 10 + (index % 21)) * 4;
      for (let channel = 0; channel < 4; channel++) mean[channel] += this.#pixels[offset + channel] / (21 * 21);
    }
    return mean;
  }

  /** Over every other pixel: how many show something, and how many disagree with picking about that. */
  comparePicking(): { covered: number; differing: number } {
    const raycaster = new Raycaster();
    const counts = { covered: 0, differing: 0 };
    for (let y = 0; y < HEIGHT; y += 2) {
      for (let x = 0; x < WIDTH; x += 2) {
        raycaster.setFromCamera(new Vector2(((x + 0.5) / WIDTH) * 2 - 1, ((y + 0.5) / HEIGHT) * 2 - 1), this.camera);
        const isCovered = this.#pixels[(y * WIDTH + x) * 4 + 3] > 0;
        if (isCovered) counts.covered++;
        if (isCovered !== (this.view.pick(raycaster) !== null)) counts.differing++;
      }
    }
    return counts;
  }
}

declare global {
  var studio: Studio;
}

await init();
globalThis.studio = new Studio();
