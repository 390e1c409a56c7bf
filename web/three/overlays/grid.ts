import type { Vec3, World } from 'basewright';
import { CircleGeometry, DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import { requireWebGL } from '../webgl-only.js';

export interface GridOptions {
  /** The centre of one cell, such as a floor's pivot. */
  origin: Vec3;
  yaw?: number;
  /** Where the lines have faded out, in metres. Default 60. */
  radius?: number;
  /** The side of a cell, in metres, such as a kit's module. Default: the edge of the rules' grid. */
  cell?: number;
}

/** Above the ground, and below the top of a floor that stands on it. */
const LIFT = 0.03;

const LINES = /* glsl */ `
  vec2 cell = vDisc * cellsPerRadius;
  vec2 footprint = fwidth(cell);
  vec2 pixels = abs(fract(cell) - 0.5) / footprint;
  float line = 1.0 - smoothstep(0.3, 1.2, min(pixels.x, pixels.y));
  float crowding = smoothstep(0.08, 0.4, max(footprint.x, footprint.y));
  diffuseColor.a *= line * (1.0 - crowding) * (1.0 - smoothstep(0.35, 1.0, length(vDisc)));
`;

/** The cells of the housing grid on one level, fading with distance. */
export class GridOverlay extends Mesh<CircleGeometry, MeshBasicMaterial> {
  readonly #cellsPerRadius = { value: 1 };
  #cell: number | undefined;

  constructor() {
    super(
      new CircleGeometry(1, 16).rotateX(-Math.PI / 2),
      new MeshBasicMaterial({ transparent: true, opacity: 0.34, depthWrite: false, side: DoubleSide }),
    );
    this.name = 'grid';
    this.visible = false;
    this.renderOrder = -1;
    this.raycast = () => {};
    this.onBeforeRender = requireWebGL;
    this.material.forceSinglePass = true;
    this.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { cellsPerRadius: this.#cellsPerRadius });
      shader.vertexShader = shader.vertexShader.replace(
        'void main() {',
        'varying vec2 vDisc;\n$&\nvDisc = position.xz;',
      );
      shader.fragmentShader = shader.fragmentShader
        .replace('void main() {', 'varying vec2 vDisc;\nuniform float cellsPerRadius;\n$&')
        .replace('#include <color_fragment>', LINES);
    };
  }

  show(options: GridOptions | null, world: World): void {
    this.visible = options !== null;
    if (!options) return;
    const { origin, yaw = 0, radius = 60 } = options;
    this.position.fromArray(origin).y += LIFT;
    this.rotation.y = yaw;
    this.scale.setScalar(radius);
    this.#cell = options.cell;
    this.fitCells(world);
  }

  fitCells({ rules }: World): void {
    this.#cellsPerRadius.value = this.scale.x / (this.#cell ?? rules.grid.edge);
  }

  release(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
