import { type Box3, MathUtils, OrthographicCamera, PerspectiveCamera, Sphere, Spherical, Vector3 } from 'three';
import { QUARTER_TURN } from '../../state/geometry.js';
import type { CameraMode } from '../../state/planner.js';
import { CameraControls } from './camera-controls.js';

const { ACTION } = CameraControls;

const FIELD_OF_VIEW = { orbit: 40, plan: 40, fly: 70 };
const ORBIT_POLAR = MathUtils.degToRad(60);
const ORBIT_AZIMUTH = MathUtils.degToRad(32);
/** Flying is orbiting a point right before the eye. */
const EYE = 0.1;
/** How far ahead a flyer is taken to be looking. */
const GAZE = 25;
const FLY_SPEED = 14;
/** The plan camera stands this far back, so that zooming in doesn't cut into tall bases. */
const PLAN_HEIGHT = 300;
/** The radius of the least that is framed: room to build round a single piece. */
const SMALLEST_FRAME = 12;

/** Right, up and forward, each from -1 to 1. */
export type Steering = readonly [right: number, up: number, forward: number];

/** The three cameras, in scene coordinates. The plan camera copies the orbiting one, so one set of controls serves. */
export class CameraRig {
  readonly controls: CameraControls;
  readonly #perspective = new PerspectiveCamera(FIELD_OF_VIEW.orbit);
  readonly #plan = new OrthographicCamera();
  readonly #smooth: boolean;
  #mode: CameraMode = 'orbit';
  #size = { width: 0, height: 0 };

  constructor(canvas: HTMLElement, smooth: boolean) {
    this.#smooth = smooth;
    this.controls = new CameraControls(this.#perspective, canvas);
    this.controls.smoothTime = smooth ? 0.16 : 0;
    this.controls.draggingSmoothTime = smooth ? 0.05 : 0;
    this.controls.maxDistance = 12_000;
    this.controls.dollyTo(60);
    this.controls.rotateTo(ORBIT_AZIMUTH, ORBIT_POLAR);
    this.setMode('orbit', 0);
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.#mode === 'plan' ? this.#plan : this.#perspective;
  }

  /** What the user is looking at. */
  get target(): Vector3 {
    if (this.#mode !== 'fly') return this.controls.getTarget(new Vector3(), false);
    return this.#ahead(GAZE);
  }

  get distance(): number {
    return this.#mode === 'fly' ? GAZE * 2 : this.controls.distance;
  }

  /** `yaw` is the base's in the scene, which the plan view squares up with. */
  setMode(mode: CameraMode, yaw: number): void {
    const { controls } = this;
    const previous = this.#mode;
    controls.update(0);
    if (mode === 'fly' || previous === 'fly') {
      // A flyer's view is about twice as wide, so it starts from half as far.
      const eye = mode === 'fly' ? controls.distance / 2 : -GAZE;
      controls.setLookAt(...this.#ahead(eye).toArray(), ...this.#ahead(mode === 'fly' ? eye + EYE : GAZE).toArray());
    }
    this.#mode = mode;
    this.#perspective.fov = FIELD_OF_VIEW[mode];
    controls.minDistance = mode === 'fly' ? EYE : 3;
    controls.maxPolarAngle = { orbit: MathUtils.degToRad(92), plan: 0, fly: Math.PI }[mode];
    controls.azimuthRotateSpeed = controls.polarRotateSpeed = mode === 'fly' ? 0.35 : 0.8;
    controls.dollyToCursor = mode !== 'fly';
    controls.mouseButtons.wheel = mode === 'fly' ? ACTION.NONE : ACTION.DOLLY;
    controls.touches.two = mode === 'fly' ? ACTION.NONE : ACTION.TOUCH_DOLLY_TRUCK;
    if (mode === 'plan') controls.rotateTo(yaw - Math.round(yaw / QUARTER_TURN) * QUARTER_TURN, 0);
    else if (previous === 'plan' && mode === 'orbit')
      controls.rotateTo(controls.azimuthAngle + ORBIT_AZIMUTH, ORBIT_POLAR, this.#smooth);
  }

  /** Decides what the press that is beginning does. The main button moves the camera only if the tool has no use for it. */
  bindButtons(mainIsFree: boolean, shift: boolean): void {
    const { mouseButtons, touches } = this.controls;
    const pans = this.#mode === 'plan' || (shift && this.#mode === 'orbit');
    mouseButtons.right = pans ? ACTION.TRUCK : ACTION.ROTATE;
    mouseButtons.middle = this.#mode === 'fly' ? ACTION.ROTATE : ACTION.TRUCK;
    mouseButtons.left = mainIsFree ? mouseButtons.right : ACTION.NONE;
    touches.one = mainIsFree ? (pans ? ACTION.TOUCH_TRUCK : ACTION.TOUCH_ROTATE) : ACTION.NONE;
  }

  /** Moves as the keys ask. Up and down are a turn, except in flight. */
  steer([right, up, forward]: Steering, seconds: number): void {
    const { controls } = this;
    if (this.#mode === 'fly') {
      const step = FLY_SPEED * seconds;
      controls.truck(right * step, 0);
      controls.elevate(up * step);
      this.advance(forward * step);
      return;
    }
    const step = controls.distance * 0.7 * seconds;
    controls.truck(right * step, this.#mode === 'plan' ? -forward * step : 0);
    if (this.#mode === 'orbit') controls.forward(forward * step);
    controls.rotate(up * seconds * 1.6, 0);
  }

  /** In flight, moves along the line of sight. */
  advance(metres: number): void {
    if (this.#mode !== 'fly') return;
    const step = this.#perspective.getWorldDirection(new Vector3()).multiplyScalar(metres);
    this.controls.moveTo(...this.controls.getTarget(new Vector3()).add(step).toArray());
  }

  zoom(factor: number): void {
    if (this.#mode === 'fly') this.advance((1 - factor) * GAZE);
    else this.controls.dollyTo(this.controls.distance * factor, this.#smooth);
  }

  frame(box: Box3, roominess: number): void {
    const sphere = box.getBoundingSphere(new Sphere());
    const distance = this.controls.getDistanceToFitSphere(Math.max(sphere.radius, SMALLEST_FRAME * roominess)) * 1.04;
    // Seen from above, the near ground takes more of the picture than the far roofs.
    sphere.center.y = MathUtils.lerp(box.min.y, box.max.y, 0.3);
    // Gliding across a whole map would only be a blur.
    const glides = this.#smooth && this.target.distanceTo(sphere.center) < 200;
    if (this.#mode === 'fly') {
      sphere.center.addScaledVector(this.#perspective.getWorldDirection(new Vector3()), -distance);
    } else {
      this.controls.dollyTo(distance, glides);
    }
    this.controls.moveTo(...sphere.center.toArray(), glides);
  }

  /** A change of height alone, as when a panel opens under the view, crops the picture and doesn't shrink it. */
  resize(width: number, height: number): void {
    const before = this.#size;
    this.#size = { width, height };
    this.#perspective.aspect = width / height;
    if (width !== before.width || height === before.height || this.#mode === 'fly') return;
    const { radius } = this.controls.getSpherical(new Spherical());
    this.controls.dollyTo((radius * height) / before.height);
  }

  /** Brings the cameras up to date. True while they are still moving. */
  update(seconds: number): boolean {
    const moved = this.controls.update(seconds);
    const [perspective, plan] = [this.#perspective, this.#plan];
    perspective.near = this.#mode === 'fly' ? 0.15 : Math.max(0.15, this.distance / 100);
    perspective.far = this.distance * 8 + 1500;
    perspective.updateProjectionMatrix();
    perspective.updateMatrixWorld();

    plan.top = this.distance * Math.tan(MathUtils.degToRad(perspective.fov / 2));
    plan.right = plan.top * perspective.aspect;
    [plan.bottom, plan.left, plan.far] = [-plan.top, -plan.right, PLAN_HEIGHT + 2100];
    plan.quaternion.copy(perspective.quaternion);
    plan.position.copy(this.target).y += PLAN_HEIGHT;
    plan.updateProjectionMatrix();
    plan.updateMatrixWorld();
    return moved;
  }

  #ahead(metres: number): Vector3 {
    return this.#perspective.getWorldDirection(new Vector3()).multiplyScalar(metres).add(this.#perspective.position);
  }
}
