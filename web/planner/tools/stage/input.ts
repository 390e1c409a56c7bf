import type { Pointer, Proposal } from '../tool.js';
import type { Toolbox } from '../toolbox.js';
import type { CameraRig } from './rig.js';

/** A press that moves further than this many pixels is a drag. */
const SLOP = { mouse: 5, touch: 12 };
const METRES_PER_WHEEL_PIXEL = 0.02;
const METRES_PER_PINCH_PIXEL = 0.1;

interface Place {
  x: number;
  y: number;
  shift: boolean;
}

interface Press {
  start: Place;
  /** The tool's use for a drag from here, if it has one. */
  drag: Proposal['drag'];
  moved: boolean;
}

/** The picture that is pointed at. */
interface Surface {
  readonly canvas: HTMLCanvasElement;
  readonly rig: CameraRig;
  pointerAt(x: number, y: number, shift: boolean): Pointer;
  invalidate(): void;
}

/** Shares the mouse, pen and fingers between the tool and the camera. */
export class PointerInput {
  readonly #surface: Surface;
  readonly #toolbox: Toolbox;
  readonly #fingers = new Map<number, Place>();
  #place: Place | null = null;
  #press: Press | null = null;

  constructor(surface: Surface, toolbox: Toolbox) {
    this.#surface = surface;
    this.#toolbox = toolbox;
    const { canvas } = surface;
    canvas.addEventListener('pointerdown', (event) => this.#down(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointercancel', (event) => {
      this.#fingers.delete(event.pointerId);
      this.#abandon();
    });
    canvas.addEventListener('pointerleave', (event) => {
      // A finger leaves as soon as it lifts, and a measurement should stay to be read.
      if (event.pointerType !== 'touch' || toolbox.active.peek().name !== 'measure') this.#aim(null);
    });
    canvas.addEventListener('dblclick', () => {
      if (toolbox.active.peek().name === 'select') toolbox.selectWholeBases();
    });
    canvas.addEventListener('wheel', (event) => this.#advance(-event.deltaY * METRES_PER_WHEEL_PIXEL), {
      passive: true,
    });
    canvas.addEventListener('focus', () => {
      if (canvas.matches(':focus-visible') && !this.#place) this.#aimAtCentre();
    });
    canvas.addEventListener('blur', () => {
      if (!canvas.matches(':hover')) this.#aim(null);
    });
    canvas.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || toolbox.offer.peek()) return;
      if (!this.#place) this.#aimAtCentre();
      toolbox.perform(() => toolbox.proposal.peek());
    });
  }

  /** Aims again from the same place, after the camera has moved. */
  refresh(): void {
    this.#aim(this.#place);
  }

  #aim(place: Place | null): void {
    this.#place = place;
    this.#toolbox.pointer.value = place && this.#surface.pointerAt(place.x, place.y, place.shift);
  }

  #aimAtCentre(): void {
    const { clientWidth, clientHeight } = this.#surface.canvas;
    this.#aim({ x: clientWidth / 2, y: clientHeight / 2, shift: false });
  }

  #down(event: PointerEvent): void {
    const place = placeOf(event);
    if (event.pointerType === 'touch') this.#fingers.set(event.pointerId, place);
    if (event.button === 0 && event.isPrimary) {
      this.#toolbox.offer.value = null;
      this.#aim(place);
      this.#press = { start: place, drag: this.#toolbox.proposal.peek().drag, moved: false };
    } else {
      this.#abandon();
    }
    this.#surface.canvas.setPointerCapture(event.pointerId);
    this.#surface.rig.bindButtons(this.#press !== null && !this.#press.drag, event.shiftKey);
  }

  #move(event: PointerEvent): void {
    const place = placeOf(event);
    if (this.#fingers.has(event.pointerId)) this.#gesture(event.pointerId, place);
    const press = this.#press;
    const slop = event.pointerType === 'touch' ? SLOP.touch : SLOP.mouse;
    if (press && !press.moved && Math.hypot(place.x - press.start.x, place.y - press.start.y) > slop) {
      press.moved = true;
      this.#toolbox.drag.value = press.drag;
    }
    const movesCamera = press ? press.moved && !press.drag : event.buttons !== 0;
    this.#aim(movesCamera ? null : place);
  }

  #up(event: PointerEvent): void {
    this.#fingers.delete(event.pointerId);
    const press = this.#press;
    this.#press = null;
    if (press && (!press.moved || press.drag)) this.#toolbox.perform(() => this.#toolbox.proposal.peek());
  }

  #abandon(): void {
    this.#press = null;
    this.#toolbox.drag.value = null;
    this.#aim(null);
  }

  /** The camera's controls pan and zoom with two fingers; this adds turning by a twist, and flying by a pinch. */
  #gesture(finger: number, place: Place): void {
    const before = spanOf([...this.#fingers.values()]);
    this.#fingers.set(finger, place);
    const after = spanOf([...this.#fingers.values()]);
    if (!before || !after) return;
    const twist = after.angle - before.angle;
    this.#surface.rig.controls.rotate(Math.atan2(Math.sin(twist), Math.cos(twist)), 0);
    this.#advance((after.length - before.length) * METRES_PER_PINCH_PIXEL);
  }

  #advance(metres: number): void {
    this.#surface.rig.advance(metres);
    this.#surface.invalidate();
  }
}

const placeOf = (event: PointerEvent): Place => ({ x: event.offsetX, y: event.offsetY, shift: event.shiftKey });

function spanOf([a, b, third]: Place[]): { angle: number; length: number } | null {
  if (!a || !b || third) return null;
  return { angle: Math.atan2(b.y - a.y, b.x - a.x), length: Math.hypot(b.x - a.x, b.y - a.y) };
}
