import type { Vec3, World } from 'basewright';
import { Daylight, WorldView, type WorldViewOptions } from 'basewright/three';
import { type Camera, PerspectiveCamera, Scene, Sphere, Vector3, WebGLRenderer } from 'three';

export interface Frame {
  /** Shadow passes included. */
  calls: number;
  triangles: number;
  points: number;
  /** Bytes sent to buffers. */
  uploaded: number;
}

/** A WebGL context that draws nothing, and keeps count of uploads and of the objects that are alive. */
function countingContext(tally: { uploaded: number; alive: Set<object> }): WebGL2RenderingContext {
  const create = (): object => {
    const handle = {};
    tally.alive.add(handle);
    return handle;
  };
  const destroy = (handle: object): boolean => tally.alive.delete(handle);
  const known: Record<string, unknown> = {
    VERSION: 'VERSION',
    ACTIVE_UNIFORMS: 'NONE',
    ACTIVE_ATTRIBUTES: 'NONE',
    getParameter: (name: unknown) => (name === 'VERSION' ? 'WebGL 2.0' : 4096),
    getProgramParameter: (_: object, name: unknown) => (name === 'NONE' ? 0 : true),
    getExtension: () => ({}),
    getContextAttributes: () => ({}),
    getShaderPrecisionFormat: () => ({ precision: 23 }),
    createBuffer: create,
    createProgram: create,
    createTexture: create,
    deleteBuffer: destroy,
    deleteProgram: destroy,
    deleteTexture: destroy,
    bufferData: (_: unknown, data: Float32Array) => {
      tally.uploaded += data.byteLength;
    },
    bufferSubData: (_: unknown, _at: number, data: Float32Array, _from: number, length = data.length) => {
      tally.uploaded += length * data.BYTES_PER_ELEMENT;
    },
  };
  let constants = 0;
  const invent = (name: string): unknown => (/^[A-Z]/.test(name) ? ++constants : () => ({}));
  return new Proxy(known, { get: (_, name: string) => (known[name] ??= invent(name)) }) as never;
}

/** A view in a scene, drawn in Node by three's real renderer, so that its culling and uploads are the real ones. */
export class Stage {
  readonly camera = new PerspectiveCamera(50, 16 / 9, 0.5, 30_000);
  readonly scene = new Scene();
  readonly #daylight = new Daylight();
  readonly #tally = { uploaded: 0, alive: new Set<object>() };
  readonly #renderer: WebGLRenderer;

  private constructor(readonly view: WorldView) {
    const canvas = { width: 1280, height: 720, addEventListener() {} } as never;
    this.#renderer = new WebGLRenderer({ canvas, context: countingContext(this.#tally) });
    this.#renderer.debug.checkShaderErrors = false;
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.info.autoReset = false;
    this.scene.add(this.#daylight, view);
    this.lookAt([0, 0, 0], 60);
  }

  static async open(world: World, options?: WorldViewOptions): Promise<Stage> {
    const stage = new Stage(new WorldView(world, options));
    await stage.view.ready;
    return stage;
  }

  /** How many buffers, textures and programs the GPU would be holding. */
  get resources(): number {
    return this.#tally.alive.size;
  }

  /** From steeply above. */
  lookAt(target: Vec3, distance: number): void {
    const center = this.view.toScene(target);
    this.camera.position.copy(center).add(new Vector3(0, 3, 1).setLength(distance));
    this.camera.lookAt(center);
    this.camera.updateMatrixWorld();
    this.#daylight.follow(center, distance);
  }

  frameAll(): void {
    const { center, radius } = this.view.bounds().getBoundingSphere(new Sphere());
    this.lookAt(this.view.toWorld(center), radius / Math.sin((this.camera.fov * Math.PI) / 360));
  }

  render(camera: Camera = this.camera): Frame {
    this.#tally.uploaded = 0;
    this.#renderer.info.reset();
    this.#renderer.render(this.scene, camera);
    const { calls, triangles, points } = this.#renderer.info.render;
    return { calls, triangles, points, uploaded: this.#tally.uploaded };
  }
}
