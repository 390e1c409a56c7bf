import type { Box, Terrain, World } from 'basewright';
import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  Vector3,
} from 'three';
import type { ThemeColors } from './look/palette.js';

type Heightmap = Extract<Terrain, { heights: Float32Array }>;

/** A finer heightmap is drawn from every second, third... sample. */
const MAX_SEGMENTS = 512;

function flatGround(height: number, { min, max }: World['bounds']): BufferGeometry {
  // In several pieces, as depth is interpolated badly across a triangle that is kilometres long.
  return new PlaneGeometry(max[0] - min[0], max[2] - min[2], 16, 16)
    .rotateX(-Math.PI / 2)
    .translate((min[0] + max[0]) / 2, height, (min[2] + max[2]) / 2);
}

function hillyGround({ origin, cellSize, columns, heights }: Heightmap): BufferGeometry {
  const rows = heights.length / columns;
  const across = Math.min(columns - 1, MAX_SEGMENTS);
  const down = Math.min(rows - 1, MAX_SEGMENTS);
  const geometry = new PlaneGeometry(1, 1, across, down);
  const positions = geometry.getAttribute('position');
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const column = Math.round(((vertex % (across + 1)) / across) * (columns - 1));
    const row = Math.round((Math.floor(vertex / (across + 1)) / down) * (rows - 1));
    const height = heights[row * columns + column] ?? 0;
    positions.setXYZ(vertex, origin[0] + column * cellSize, height, origin[1] + row * cellSize);
  }
  geometry.computeVertexNormals();
  return geometry;
}

/** Grass gives way to rock on slopes, which shows the relief better than light alone. */
function paintBySlope(geometry: BufferGeometry, { ground, rock }: ThemeColors): void {
  const normals = geometry.getAttribute('normal');
  const colors = new Float32BufferAttribute(normals.count * 3, 3);
  const [level, steep, mixed] = [new Color(ground), new Color(rock), new Color()];
  for (let vertex = 0; vertex < normals.count; vertex++) {
    mixed.lerpColors(steep, level, MathUtils.smoothstep(normals.getY(vertex), 0.72, 0.99));
    mixed.toArray(colors.array, vertex * 3);
  }
  geometry.setAttribute('color', colors);
}

function obstacleMesh(obstacles: readonly Box[], material: MeshLambertMaterial): InstancedMesh {
  const mesh = new InstancedMesh(new BoxGeometry(), material, obstacles.length);
  for (const [index, { center, size, yaw = 0 }] of obstacles.entries()) {
    mesh.setMatrixAt(
      index,
      new Matrix4()
        .makeRotationY(yaw)
        .scale(new Vector3(...size))
        .setPosition(...center),
    );
  }
  mesh.castShadow = true;
  return mesh;
}

/** The world's terrain and obstacles. */
export class Scenery extends Group {
  // Pushed back, so that floors a hand above the ground still win the depth test from far away.
  readonly #grass = new MeshLambertMaterial({
    vertexColors: true,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 2,
  });
  readonly #rock = new MeshLambertMaterial();
  #meshes: Mesh[] = [];

  rebuild({ terrain, obstacles, bounds }: World, colors: ThemeColors): void {
    this.#removeMeshes();
    if (terrain) {
      const geometry = 'heights' in terrain ? hillyGround(terrain) : flatGround(terrain.height, bounds);
      paintBySlope(geometry, colors);
      this.#addMesh('terrain', new Mesh(geometry, this.#grass));
    }
    this.#rock.color.set(colors.rock);
    if (obstacles.length > 0) this.#addMesh('obstacles', obstacleMesh(obstacles, this.#rock));
  }

  release(): void {
    this.#removeMeshes();
    this.#grass.dispose();
    this.#rock.dispose();
  }

  #addMesh(name: string, mesh: Mesh): void {
    mesh.name = name;
    mesh.receiveShadow = true;
    // Before the pieces, so that their deep foundations are never shaded.
    mesh.renderOrder = -1;
    this.#meshes.push(mesh);
    this.add(mesh);
  }

  #removeMeshes(): void {
    for (const mesh of this.#meshes) {
      mesh.removeFromParent().geometry.dispose();
      if (mesh instanceof InstancedMesh) mesh.dispose();
    }
    this.#meshes = [];
  }
}
