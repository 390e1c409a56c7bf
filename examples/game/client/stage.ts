/** The picture. The view follows the world by itself, so only the players need moving. */
import type { Ray, World } from 'basewright/core';
import { Daylight, WorldView } from 'basewright/three';
import {
  Box3,
  Color,
  Fog,
  type Group,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from 'three';
import type { Person } from '../shared/protocol.js';
import { axe, person, rock, tree } from './models.js';

const SKY = 0xbfdcf0;

export class Stage {
  readonly camera = new PerspectiveCamera(70, 1, 0.1, 300);
  readonly view: WorldView;
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #daylight = new Daylight();
  readonly #people = new Map<string, Group>();

  constructor(world: World, canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.#renderer.shadowMap.enabled = true;
    this.view = new WorldView(world, { items: { tree: { object: tree }, rock: { object: rock } } });
    this.#scene.add(this.view, this.#daylight, this.camera.add(axe));
    this.#scene.background = new Color(SKY);
    this.#scene.fog = new Fog(SKY, 25, 130);
    this.camera.rotation.order = 'YXZ';
    axe.position.set(0.34, -0.5, -0.5);
  }

  get aim(): Ray {
    const direction = this.camera.getWorldDirection(new Vector3()).toArray();
    return { origin: this.camera.position.toArray(), direction };
  }

  /** A picture of an item, as a URL. */
  icon(item: string | null): string {
    const object = item ? this.view.itemObject(item) : axe.clone().rotateY(-1).rotateX(-0.6);
    const { center, radius } = new Box3().setFromObject(object).getBoundingSphere(new Sphere());
    const camera = new PerspectiveCamera(30);
    camera.position.copy(center).addScaledVector(new Vector3(1.8, 1.4, 2.8), radius);
    camera.lookAt(center);
    this.#renderer.setSize(96, 96, false);
    this.#renderer.render(new Scene().add(object, new HemisphereLight('white', 'sienna', 5)), camera);
    return this.#renderer.domElement.toDataURL();
  }

  swingAxe(): void {
    axe.rotation.x = -1.2;
  }

  draw(others: readonly Person[], holdsAxe: boolean, seconds: number): void {
    const ease = 1 - Math.exp(-10 * seconds);
    axe.visible = holdsAxe;
    axe.rotation.x += (-0.2 - axe.rotation.x) * ease;
    this.#movePeople(others, ease);
    this.#fitWindow();
    this.#daylight.follow(this.camera.position, 30);
    this.#renderer.render(this.#scene, this.camera);
  }

  #movePeople(others: readonly Person[], ease: number): void {
    for (const body of this.#people.values()) body.removeFromParent();
    for (const { name, eyes, facing } of others) {
      const body = this.#people.get(name) ?? person(name);
      body.position.lerp(new Vector3(...eyes), ease);
      body.rotation.y = Math.atan2(facing[0], facing[2]);
      this.#people.set(name, body);
      this.#scene.add(body);
    }
  }

  #fitWindow(): void {
    const { width, height } = this.#renderer.domElement;
    if (width === innerWidth && height === innerHeight) return;
    this.#renderer.setSize(innerWidth, innerHeight);
    this.camera.aspect = innerWidth / innerHeight;
    this.camera.updateProjectionMatrix();
  }
}
