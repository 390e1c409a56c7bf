import {
  type IUniform,
  type Material,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  MeshPhongMaterial,
  type MeshPhongMaterialParameters,
  PointsMaterial,
} from 'three';
import type { Atlas } from './atlas.js';
import { Coats, IN_FRONT, seeThrough } from './coats.js';
import * as glsl from './shaders.js';
import { createSurfaceTexture } from './surfaces.js';

/** The cut-away height that cuts nothing: shaders have no dependable infinity. */
export const NO_CUT = 1e30;

/** Pairs of a line in three's shader and what takes its place; `$&` keeps the line. */
type Edits = readonly (readonly [string, string])[];

const edit = (source: string, edits: Edits): string =>
  edits.reduce((text, [line, replacement]) => text.replace(line, replacement), source);

const PLACED: Edits = [
  ['void main() {', `${glsl.VERTEX_HEAD}\n$&\n${glsl.VERTEX_BODY}`],
  ['#include <begin_vertex>', glsl.PLACE_VERTEX],
];
const SHADED: Edits = [
  ...PLACED,
  ['#include <common>', `$&\n${glsl.VARYINGS}`],
  ['#include <beginnormal_vertex>', glsl.SHADE_VERTEX],
];
const PAINTED: Edits = [
  ['#include <common>', `$&\n${glsl.FRAGMENT_HEAD}`],
  ['#include <color_fragment>', glsl.PAINT_FRAGMENT],
  ['#include <specularmap_fragment>', glsl.SHINE_FRAGMENT],
];
const SPECK_PLACED: Edits = [
  ['#include <common>', `$&\n${glsl.SPECK_HEAD}`],
  ['#include <logdepthbuf_vertex>', `${glsl.SPECK_VERTEX}\n$&`],
];
const SPECK_PAINTED: Edits = [
  ['#include <common>', '$&\nflat varying vec3 vPaint;'],
  ['#include <color_fragment>', 'diffuseColor.rgb = vPaint;'],
];

/** The materials that draw batches of pieces, and the settings that they share. */
export class Materials {
  readonly cutHeight = { value: NO_CUT };
  readonly ghostAboveCut = { value: false };
  readonly xray = { value: false };
  readonly viewportHeight = { value: 1 };

  readonly opaque: Material;
  readonly translucent: Material;
  readonly ghost: Material;
  /** Ignores the cut-away and X-ray. */
  readonly specimen: Material;
  readonly specks: Material;
  readonly depth: Material;
  readonly distance: Material;
  readonly coats = new Coats();

  readonly #surfaces = createSurfaceTexture();
  readonly #all: Material[] = [];
  readonly #uniforms: Record<string, IUniform>;

  constructor(atlas: Atlas) {
    const { cutHeight, ghostAboveCut, xray, viewportHeight } = this;
    const surfaces = { value: this.#surfaces };
    this.#uniforms = { atlas: atlas.uniform, surfaces, cutHeight, ghostAboveCut, xray, viewportHeight };

    this.opaque = this.#lit('PIECE_OPAQUE', {});
    this.translucent = this.#lit('PIECE_TRANSLUCENT', seeThrough(1));
    this.ghost = this.#lit('PIECE_GHOST', { ...seeThrough(1), ...IN_FRONT });
    this.specimen = this.#lit('PIECE_SPECIMEN', {});
    this.specks = this.#patch(new PointsMaterial({ sizeAttenuation: false }), SPECK_PLACED, SPECK_PAINTED);
    this.depth = this.#patch(new MeshDepthMaterial(), PLACED, []);
    this.distance = this.#patch(new MeshDistanceMaterial(), PLACED, []);
  }

  dispose(): void {
    this.#surfaces.dispose();
    this.coats.dispose();
    for (const material of this.#all) material.dispose();
  }

  #lit(pass: string, parameters: MeshPhongMaterialParameters): Material {
    const material = new MeshPhongMaterial({ specular: 0x555555, shininess: 24, ...parameters });
    material.defines = { [pass]: '' };
    return this.#patch(material, SHADED, PAINTED);
  }

  #patch(material: Material, vertex: Edits, fragment: Edits): Material {
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.#uniforms);
      shader.vertexShader = edit(shader.vertexShader, vertex);
      shader.fragmentShader = edit(shader.fragmentShader, fragment);
    };
    this.#all.push(material);
    return material;
  }
}
