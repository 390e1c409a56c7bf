/** The game's own art. Any Object3D will do, such as a glTF's scene. */

import { Owner } from 'basewright/core';
import { ownerColor } from 'basewright/three';
import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  type ColorRepresentation,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  Group,
  Mesh,
  MeshLambertMaterial,
} from 'three';

const matte = (color: ColorRepresentation) => new MeshLambertMaterial({ color, flatShading: true });
const [BARK, NEEDLES, STONE, STEEL] = [0x7a5638, 0x3f7d4e, 0x94979c, 0x4d545c].map(matte);

function part(geometry: BufferGeometry, material: MeshLambertMaterial, y: number, z = 0): Mesh {
  return Object.assign(new Mesh(geometry.translate(0, y, z), material), { castShadow: true });
}

export const tree = new Group().add(
  part(new CylinderGeometry(0.2, 0.34, 4, 7), BARK, 1.5),
  ...[2, 1.55, 1.05].map((radius, tier) => part(new ConeGeometry(radius, 2.6, 7), NEEDLES, 3.7 + 1.35 * tier)),
);

export const rock = part(new DodecahedronGeometry(0.95).scale(1, 0.85, 1), STONE, 0.25);

export const axe = new Group().add(
  part(new CylinderGeometry(0.014, 0.018, 0.5, 6), BARK, 0.25),
  part(new BoxGeometry(0.022, 0.09, 0.15), STEEL, 0.44, -0.04),
);

/** Another player, with the origin at their eyes. */
export function person(name: string): Group {
  return new Group().add(
    part(new CapsuleGeometry(0.3, 1.05, 4, 10), matte(ownerColor(Owner.player(name))), -0.67),
    part(new BoxGeometry(0.4, 0.12, 0.2), STEEL, -0.1, 0.22),
  );
}
