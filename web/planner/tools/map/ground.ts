import type { MapFrame, Terrain } from 'basewright';
import {
  type BufferGeometry,
  CanvasTexture,
  Group,
  Matrix3,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SRGBColorSpace,
  Vector2,
} from 'three';

type Heightmap = Extract<Terrain, { heights: Float32Array }>;

/** The cells along a tile's side. Tiles that are out of sight cost nothing. */
const TILE = 64;
/** A finer heightmap is drawn from every second, third... sample. */
const MOST_CELLS = 1024;
/** Where a map has no ground, its heights lie below this. */
const ABYSS = -1023;
/** Every graphics card takes a texture of this side. */
const MOST_PIXELS = 4096;
const SEE_THROUGH = 0.22;
/** For ground that the picture doesn't cover. */
const BARE = '#7d857a';

/** From fractions across and down a map's picture to x and z. */
const matrixOf = ({ corner, across, down }: MapFrame): Matrix3 =>
  new Matrix3(across[0], down[0], corner[0], across[1], down[1], corner[1], 0, 0, 1);

/** A map's terrain with its picture on it, in world coordinates. */
export class MapGround extends Group {
  // Pushed back, so that floors a hand above the ground still win the depth test from far away.
  readonly #material = new MeshLambertMaterial({
    color: BARE,
    polygonOffset: true,
    polygonOffsetFactor: 1,
    polygonOffsetUnits: 2,
  });
  readonly #tiles: BufferGeometry[];

  constructor(terrain: Heightmap, frame: MapFrame) {
    super();
    this.name = 'map';
    this.#tiles = tilesOf(terrain, matrixOf(frame).invert());
    for (const tile of this.#tiles) {
      // Before the pieces, so that their deep foundations are never shaded.
      this.add(Object.assign(new Mesh(tile, this.#material), { receiveShadow: true, renderOrder: -1 }));
    }
  }

  /** The picture gets a rim of one bare pixel, which is what the ground outside it then shows. */
  paint(picture: ImageBitmap): void {
    const [width, height] = [picture.width, picture.height].map((side) => Math.min(side + 2, MOST_PIXELS));
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext('2d');
    if (!context) return;
    context.fillStyle = BARE;
    context.fillRect(0, 0, width, height);
    context.drawImage(picture, 1, 1, width - 2, height - 2);
    const map = Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, flipY: false, anisotropy: 4 });
    map.offset.set(1 / width, 1 / height);
    map.repeat.set(1 - 2 / width, 1 - 2 / height);
    this.#material.setValues({ map, color: 'white' });
    this.#material.needsUpdate = true;
  }

  set seeThrough(isSo: boolean) {
    this.#material.setValues({ transparent: isSo, depthWrite: !isSo, opacity: isSo ? SEE_THROUGH : 1 });
    this.#material.needsUpdate = true;
  }

  override dispose(): void {
    for (const held of [...this.#tiles, this.#material, this.#material.map]) held?.dispose();
  }
}

function tilesOf({ origin, cellSize, columns, heights }: Heightmap, toPicture: Matrix3): BufferGeometry[] {
  const [lastColumn, lastRow] = [columns - 1, heights.length / columns - 1];
  const step = Math.ceil(Math.max(lastColumn, lastRow) / MOST_CELLS);
  const heightAt = (column: number, row: number): number =>
    heights[Math.max(0, Math.min(row, lastRow)) * columns + Math.max(0, Math.min(column, lastColumn))];

  function tileAt(firstColumn: number, firstRow: number): BufferGeometry {
    const tile = new PlaneGeometry(1, 1, TILE, TILE);
    const { position, normal, uv } = tile.attributes;
    const point = new Vector2();
    for (let vertex = 0; vertex < position.count; vertex++) {
      const column = Math.min(firstColumn + (vertex % (TILE + 1)) * step, lastColumn);
      const row = Math.min(firstRow + Math.floor(vertex / (TILE + 1)) * step, lastRow);
      point.set(origin[0] + column * cellSize, origin[1] + row * cellSize);
      position.setXYZ(vertex, point.x, heightAt(column, row), point.y);
      // From the heights rather than the tile's faces, so that neighbours agree along their edge.
      const slopeX = heightAt(column - step, row) - heightAt(column + step, row);
      const slopeZ = heightAt(column, row - step) - heightAt(column, row + step);
      normal.setXYZ(vertex, slopeX, 2 * step * cellSize, slopeZ);
      point.applyMatrix3(toPicture);
      uv.setXY(vertex, point.x, point.y);
    }
    tile.normalizeNormals();
    return tile;
  }

  const [tiles, side] = [[] as BufferGeometry[], TILE * step];
  for (let row = 0; row < lastRow; row += side) {
    for (let column = 0; column < lastColumn; column += side) {
      if (heightAt(column + side / 2, row + side / 2) > ABYSS) tiles.push(tileAt(column, row));
    }
  }
  return tiles;
}
