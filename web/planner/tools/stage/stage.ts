import { effect, signal, untracked } from '@preact/signals';
import type { Vec3, World } from 'basewright';
import { Daylight, THEMES, WorldView, type WorldViewOptions } from 'basewright/three';
import { Box3, Color, Fog, Group, Raycaster, Scene, Vector2, WebGLRenderer } from 'three';
import { distance } from '../../state/geometry.js';
import { releaseModels } from '../../state/kit.js';
import { roominess } from '../../state/module.js';
import type { Planner } from '../../state/planner.js';
import type { Pointer } from '../tool.js';
import type { Toolbox } from '../toolbox.js';
import { follow, watch } from './follow.js';
import { PointerInput } from './input.js';
import { Marks } from './marks.js';
import { Openings } from './openings.js';
import { CameraRig } from './rig.js';
import { SteeringKeys } from './steering.js';

/** The site is looked for again once the camera's target has moved this far. */
const TARGET_STEP = 4;
/** A frame that comes after a pause must not move the camera by the whole pause. */
const LONGEST_FRAME_S = 0.1;
/** On a plan, full shadows read as walls. */
const PLAN_SHADOWS = 0.4;

/** The 3D picture. It draws a frame only when something has changed. */
export class Stage {
  readonly canvas = document.createElement('canvas');
  /** Throws where WebGL is not available. */
  readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  readonly rig: CameraRig;
  readonly input: PointerInput;
  readonly contextLost = signal(false);
  /** How much of a large world has been built, from 0 to 1; null when all of it has. */
  readonly loading = signal<number | null>(null);
  view!: WorldView;

  readonly #planner: Planner;
  readonly #scene = new Scene();
  readonly #fog = new Fog(0);
  readonly #daylight = new Daylight();
  readonly #marks = new Marks();
  readonly #openings = new Openings();
  readonly #overlays = new Group();
  readonly #animates = !matchMedia('(prefers-reduced-motion: reduce)').matches;
  readonly #keys = new SteeringKeys(() => this.invalidate());
  #frameRequested = false;
  #lastFrame = 0;

  constructor(toolbox: Toolbox) {
    const { planner } = toolbox;
    this.#planner = planner;
    this.renderer.shadowMap.enabled = true;
    this.#scene.fog = this.#fog;
    this.#scene.add(this.#daylight);
    // Before the rig, so that it has decided whose press it is by the time the camera's controls hear of it.
    this.input = new PointerInput(this, toolbox);
    this.rig = new CameraRig(this.canvas, this.#animates);
    this.rig.controls.addEventListener('control', () => this.invalidate());
    this.#listenToCanvas();

    effect(() => {
      const { world } = planner.session.value;
      const handedness = planner.hasKitItems.value ? 'right' : 'left';
      const items = planner.kit.value?.looks;
      // A map has a ground of its own.
      const scenery = !planner.map.value?.terrain;
      return untracked(() => this.#show(world, { handedness, items, scenery }, toolbox));
    });
    effect(() => {
      const kit = planner.kit.value;
      return () => kit && releaseModels(kit);
    });
    this.#redrawAfter(() => {
      this.#scene.background = new Color(THEMES[planner.theme.value].sky);
      this.#fog.color.copy(this.#scene.background);
      this.#daylight.theme = planner.theme.value;
    });
    this.#redrawAfter(() => {
      this.rig.setMode(planner.camera.value, planner.site.peek().yaw * this.view.scale.z);
      this.#daylight.sun.shadow.intensity = planner.camera.value === 'plan' ? PLAN_SHADOWS : 1;
    });
    this.#redrawAfter(() => {
      const { min, max } = planner.framing.value ?? {};
      if (!min || !max) return;
      const box = new Box3().setFromPoints([this.view.toScene(min), this.view.toScene(max)]);
      this.rig.frame(box, roominess(planner.module.peek()));
    });
    this.#redrawAfter(() => {
      this.#overlays.clear();
      for (const overlay of planner.overlays.value) this.#overlays.add(overlay);
    });
    watch(
      () => ({ line: toolbox.proposal.value.line, sphere: toolbox.proposal.value.sphere }),
      (marks) => {
        this.#marks.show(marks, this.rig.distance);
        this.invalidate();
      },
    );
  }

  /** True when the picture is up to date. */
  get idle(): boolean {
    return !this.#frameRequested && this.loading.peek() === null;
  }

  invalidate(): void {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => this.#frame());
  }

  zoom(factor: number): void {
    this.rig.zoom(factor);
    this.invalidate();
  }

  /** The pointer at a place on the canvas, in CSS pixels. */
  pointerAt(x: number, y: number, shift: boolean): Pointer {
    const { clientWidth, clientHeight } = this.canvas;
    const normalized = (at: { x: number; y: number }): Vector2 =>
      new Vector2((at.x / clientWidth) * 2 - 1, 1 - (at.y / clientHeight) * 2);
    const raycaster = new Raycaster();
    raycaster.setFromCamera(normalized({ x, y }), this.rig.camera);
    const boxTo = (other: Pointer): Uint32Array =>
      this.view.pickBox(this.rig.camera, normalized({ x, y }), normalized(other));
    return { ray: this.view.ray(raycaster), x, y, shift, boxTo };
  }

  /** Where a point of the world shows in the window, in CSS pixels. */
  project(point: Vec3): { x: number; y: number } {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { x, y } = this.view.toScene(point).project(this.rig.camera);
    return { x: left + ((x + 1) * width) / 2, y: top + ((1 - y) * height) / 2 };
  }

  /** The picture as a PNG. It is drawn afresh because the browser clears the canvas after showing it. */
  snapshot(): Promise<Blob | null> {
    this.#draw();
    return new Promise((resolve) => this.canvas.toBlob(resolve));
  }

  #listenToCanvas(): void {
    const { canvas } = this;
    canvas.tabIndex = 0;
    canvas.ariaLabel = 'The plan in 3D. W, A, S and D move the view; Enter uses the tool at its centre.';
    canvas.addEventListener('webglcontextlost', () => {
      this.contextLost.value = true;
    });
    canvas.addEventListener('webglcontextrestored', () => {
      this.contextLost.value = false;
      this.invalidate();
    });
    new ResizeObserver(() => this.fit()).observe(canvas);
  }

  /** Matches the drawing to the canvas's size on the page. */
  fit(): void {
    const { clientWidth, clientHeight } = this.canvas;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(devicePixelRatio, 2));
    this.rig.resize(clientWidth, clientHeight);
    this.invalidate();
  }

  #redrawAfter(change: () => void): void {
    effect(() => {
      change();
      this.invalidate();
    });
  }

  #show(world: World, look: Pick<WorldViewOptions, 'handedness' | 'items' | 'scenery'>, toolbox: Toolbox): () => void {
    this.loading.value = null;
    const view = new WorldView(world, {
      ...look,
      falling: this.#animates,
      onRedraw: () => this.invalidate(),
      onProgress: (done, total) => {
        this.loading.value = done < total ? done / total : null;
      },
    });
    this.view = view;
    view.add(this.#marks, this.#openings, this.#overlays);
    this.#scene.add(view);
    const unfollow = follow(view, toolbox, this.#openings);
    this.invalidate();
    return () => {
      unfollow();
      view.remove(this.#marks, this.#openings, this.#overlays).removeFromParent();
      view.dispose();
    };
  }

  #frame(): void {
    const now = performance.now();
    const seconds = Math.min((now - this.#lastFrame) / 1000, LONGEST_FRAME_S);
    this.#lastFrame = now;

    const { steering } = this.#keys;
    if (steering) this.rig.steer(steering, seconds);
    const moved = this.rig.update(seconds);
    if (moved) this.input.refresh();
    const target = this.view.toWorld(this.rig.target);
    if (distance(target, this.#planner.target.peek()) > TARGET_STEP) this.#planner.target.value = target;
    this.#tellHeading();
    // Only now, as this frame shows whatever the lines above have changed.
    this.#frameRequested = false;
    this.#draw();
    if (steering || (moved && this.#animates)) this.invalidate();
  }

  #tellHeading(): void {
    const { azimuthAngle } = this.rig.controls;
    const [sin, cos, mirror] = [Math.sin(azimuthAngle), Math.cos(azimuthAngle), this.view.scale.z];
    const heading: { right: Vec3; forward: Vec3 } = {
      right: [cos, 0, -sin * mirror],
      forward: [-sin, 0, -cos * mirror],
    };
    if (`${Object.values(heading)}` !== `${Object.values(this.#planner.heading.peek())}`)
      this.#planner.heading.value = heading;
  }

  #draw(): void {
    const { camera, target, distance } = this.rig;
    const depth = camera.position.distanceTo(target);
    this.#fog.near = depth + Math.max(distance * 2, 120);
    this.#fog.far = depth + Math.max(distance * 6, 600);
    this.#daylight.follow(target, distance);
    this.renderer.render(this.#scene, camera);
  }
}
