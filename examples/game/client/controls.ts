/** Keyboard and mouse: looking, walking, and telling the game what was pressed. */
import { type Camera, MathUtils, Vector3 } from 'three';

export class Controls {
  readonly #camera: Camera;
  readonly #held = new Set<string>();

  /** `onPress` gets a key's code. A click counts as Enter. */
  constructor(camera: Camera, canvas: HTMLCanvasElement, onPress: (code: string) => void) {
    this.#camera = camera;
    canvas.addEventListener('click', () =>
      document.pointerLockElement ? onPress('Enter') : canvas.requestPointerLock(),
    );
    addEventListener('mousemove', ({ movementX, movementY }) => {
      if (document.pointerLockElement) this.#look(movementX / 400, movementY / 400);
    });
    addEventListener('keydown', ({ code, repeat }) => {
      this.#held.add(code);
      if (!repeat) onPress(code);
    });
    addEventListener('keyup', ({ code }) => this.#held.delete(code));
    addEventListener('blur', () => this.#held.clear());
  }

  get jumps(): boolean {
    return this.#held.has('Space');
  }

  /** Turns the camera by the arrow keys, and gives the direction to walk in. */
  steer(seconds: number): Vector3 {
    this.#look(this.#axis('ArrowRight', 'ArrowLeft') * 2 * seconds, this.#axis('ArrowDown', 'ArrowUp') * 2 * seconds);
    const heading = new Vector3(this.#axis('KeyD', 'KeyA'), 0, this.#axis('KeyS', 'KeyW'));
    return heading.normalize().applyAxisAngle(this.#camera.up, this.#camera.rotation.y);
  }

  #axis(plus: string, minus: string): number {
    return Number(this.#held.has(plus)) - Number(this.#held.has(minus));
  }

  #look(right: number, down: number): void {
    const { rotation } = this.#camera;
    rotation.y -= right;
    rotation.x = MathUtils.clamp(rotation.x - down, -1.5, 1.5);
  }
}
