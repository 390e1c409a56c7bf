import { CylinderGeometry, Group, Mesh, MeshBasicMaterial, SphereGeometry, Vector3 } from 'three';
import type { Proposal } from '../tool.js';

const UP = new Vector3(0, 1, 0);
/** The tape's radius for each metre of camera distance, which keeps it a few pixels wide. */
const TAPE_WIDTH = 0.0016;

/** The measuring tape and the reach of a blast, in world coordinates. */
export class Marks extends Group {
  readonly #ink = new MeshBasicMaterial({ color: 0xf08c00, depthTest: false, transparent: true, fog: false });
  readonly #ball = new SphereGeometry(1, 32, 16);
  readonly #tape = new Mesh(new CylinderGeometry(1, 1, 1, 8), this.#ink);
  readonly #start = new Mesh(this.#ball, this.#ink);
  readonly #end = new Mesh(this.#ball, this.#ink);
  readonly #blast = new Mesh(
    this.#ball,
    new MeshBasicMaterial({ color: 0xff6b35, transparent: true, opacity: 0.2, depthWrite: false }),
  );

  constructor() {
    super();
    this.add(this.#tape, this.#start, this.#end, this.#blast);
    for (const mark of this.children) mark.renderOrder = 10;
    this.show({}, 0);
  }

  show({ line, sphere }: Pick<Proposal, 'line' | 'sphere'>, cameraDistance: number): void {
    this.#blast.visible = sphere !== undefined;
    if (sphere) {
      this.#blast.position.set(...sphere.center);
      this.#blast.scale.setScalar(sphere.radius);
    }

    for (const mark of [this.#tape, this.#start, this.#end]) mark.visible = line !== undefined;
    if (!line) return;
    const width = cameraDistance * TAPE_WIDTH;
    const from = this.#start.position.set(...line[0]);
    const to = this.#end.position.set(...line[1]);
    this.#start.scale.copy(this.#end.scale.setScalar(width * 3));
    this.#tape.position.lerpVectors(from, to, 0.5);
    this.#tape.scale.set(width, from.distanceTo(to), width);
    this.#tape.quaternion.setFromUnitVectors(UP, to.clone().sub(from).normalize());
  }
}
