import { DirectionalLight, HemisphereLight, MathUtils, Matrix4, Object3D, Vector3 } from 'three';
import type { Theme } from './look/palette.js';

const LIGHTS = {
  light: { sky: 0xf1f5ff, bounce: 0xb8ad9a, ambient: 1.8, sun: 0xfff3df, direct: 2.15 },
  dark: { sky: 0xcfdcff, bounce: 0x70727c, ambient: 1.45, sun: 0xffeeda, direct: 1.65 },
} as const;

/** Not along a diagonal, so that the four sides of a base each get a shade of their own. */
const TO_SUN = new Vector3(-0.3, 0.7, 0.65).normalize();
const SUN_TO_SCENE = new Matrix4().lookAt(TO_SUN, new Vector3(), Object3D.DEFAULT_UP);
const SCENE_TO_SUN = SUN_TO_SCENE.clone().invert();
const SHADOW_TEXELS = 2048;
/** How far towards the sun a piece can be and still cast its shadow into the picture. */
const HEADROOM = 200;

/** Sky light and a sun with soft shadows. Add it to the scene, and set `renderer.shadowMap.enabled`. */
export class Daylight extends Object3D {
  readonly sky = new HemisphereLight();
  readonly sun = new DirectionalLight();
  #theme: Theme = 'light';

  constructor(theme: Theme = 'light') {
    super();
    this.theme = theme;
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_TEXELS);
    this.sun.shadow.radius = 2;
    this.add(this.sky, this.sun, this.sun.target);
    this.follow(new Vector3(), 60);
  }

  get theme(): Theme {
    return this.#theme;
  }

  set theme(theme: Theme) {
    const { sky, bounce, ambient, sun, direct } = LIGHTS[theme];
    this.#theme = theme;
    this.sky.color.set(sky);
    this.sky.groundColor.set(bounce);
    this.sky.intensity = ambient;
    this.sun.color.set(sun);
    this.sun.intensity = direct;
  }

  /** Spends the shadow map on what is within `radius` of `target`, in scene coordinates. */
  follow(target: Vector3, radius: number): void {
    // The map changes size in steps and moves by whole texels; otherwise shadows crawl as the camera moves.
    const reach = Math.SQRT2 ** Math.ceil(2 * Math.log2(MathUtils.clamp(radius, 24, 500)));
    const texel = (2 * reach) / SHADOW_TEXELS;
    const center = this.sun.target.position.copy(target).applyMatrix4(SCENE_TO_SUN);
    center.divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(SUN_TO_SCENE);
    this.sun.position.copy(center).addScaledVector(TO_SUN, reach + HEADROOM);

    const { shadow } = this.sun;
    const far = 3 * reach + HEADROOM;
    Object.assign(shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach, near: 0, far });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2 * texel;
  }

  override dispose(): void {
    this.sun.dispose();
    this.removeFromParent();
  }
}
