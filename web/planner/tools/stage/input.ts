import { signal } from '@preact/signals';
import type { Pointer, Proposal } from '../tool.js';
import type { Toolbox } from '../toolbox.js';
import type { CameraRig } from './rig.js';

/** A press that moves further than this many pixels is a drag. */
const SLOP = { mouse: 5, touch: 12 };
const METRES_PER_WHEEL_PIXEL = 0.02;
const METRES_PER_PINCH_PIXEL = 0.1;
/** These build and destroy nothing, so one tap uses them. */
const HARMLESS_TOOLS = ['select', 'box', 'eyedropper', 'measure', 'use', 'time'];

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
  /** What the tap before this press has left on show. */
  shown: { place: Place; target: string } | null;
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
  /** A finger cannot hover, so its first tap only aims. True while that aim is on show. */
  readonly awaitsSecondTap = signal(false);
  readonly #surface: Surface;
  readonly #toolbox: Toolbox;
  readonly #fingers = new Map<number, Place>();
  #place: Place | null = null;
  #press: Press | null = null;

  constructor(surface: Surface, toolbox: Toolbox) {
    this.#surface = surface;
    this.#toolbox = toolbox;
    const { canvas } = surface;
    toolbox.active.subscribe(() => this.awaitsSecondTap.peek() && this.#aim(null));
    canvas.addEventListener('pointerdown', (event) => this.#down(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#up(event));
    canvas.addEventListener('pointercancel', (event) => {
      this.#fingers.delete(event.pointerId);
      this.#abandon();
    });
    canvas.addEventListener('pointerleave', (event) => {
      // A finger leaves as soon as it lifts, and a preview or a measurement should stay to be read.
      const stays = this.awaitsSecondTap.peek() || toolbox.active.peek().name === 'measure';
      if (event.pointerType !== 'touch' || !stays) this.#aim(null);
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
      if (!canvas.matches(':hover') && !this.awaitsSecondTap.peek()) this.#aim(null);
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
    if (!place) this.awaitsSecondTap.value = false;
    this.#toolbox.pointer.value = place && this.#surface.pointerAt(place.x, place.y, place.shift);
  }

  #aimAtCentre(): void {
    const { clientWidth, clientHeight } = this.#surface.canvas;
    this.#aim({ x: clientWidth / 2, y: clientHeight / 2, shift: false });
  }

  #down(event: PointerEvent): void {
    const place = placeOf(event);
    if (event.pointerType === 'touch') this.#fingers.set(event.pointerId, place);
    // A finger moves the focus only after it has lifted. By then a field would give its text to the new selection.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (event.button === 0 && event.isPrimary) {
      this.#toolbox.offer.value = null;
      const shown = this.awaitsSecondTap.peek() && this.#place ? { place: this.#place, target: this.#target() } : null;
      this.awaitsSecondTap.value = false;
      this.#aim(place);
      this.#press = { start: place, drag: this.#toolbox.proposal.peek().drag, moved: false, shown };
    } else {
      this.#abandon();
    }
    this.#surface.canvas.setPointerCapture(event.pointerId);
    this.#surface.rig.bindButtons(this.#press !== null && !this.#press.drag, event.shiftKey);
  }

  #move(event: PointerEvent): void {
    const place = placeOf(event);
    if (this.#fingers.has(event.pointerId)) this.#gesture(event.pointerId, place);
    if (event.pointerType === 'mouse') this.awaitsSecondTap.value = false;
    const press = this.#press;
    const slop = event.pointerType === 'touch' ? SLOP.touch : SLOP.mouse;
    if (press && !press.moved && apart(place, press.start) > slop) {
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
    if (!press || (press.moved && !press.drag)) return;
    const isTap = event.pointerType === 'touch' && !press.moved;
    if (isTap && !HARMLESS_TOOLS.includes(this.#toolbox.active.peek().name)) this.#tap(press);
    else this.#toolbox.perform(() => this.#toolbox.proposal.peek());
  }

  /** Carries out what is on show if the tap is on that, and otherwise shows what it is on. */
  #tap({ start, shown }: Press): void {
    if (shown && (apart(start, shown.place) <= SLOP.touch || shown.target === this.#target())) {
      this.#aim(shown.place);
      this.#toolbox.perform(() => this.#toolbox.proposal.peek());
    } else {
      this.awaitsSecondTap.value = true;
    }
  }

  /** Equal for two aims that would do the same. */
  #target(): string {
    const { ghosts, sphere } = this.#toolbox.proposal.peek();
    return JSON.stringify(ghosts?.length ? ghosts : (sphere ?? this.#toolbox.aim.peek()?.hit?.id ?? null));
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

const apart = (a: Place, b: Place): number => Math.hypot(b.x - a.x, b.y - a.y);

function spanOf([a, b, third]: Place[]): { angle: number; length: number } | null {
  if (!a || !b || third) return null;
  return { angle: Math.atan2(b.y - a.y, b.x - a.x), length: apart(a, b) };
}
