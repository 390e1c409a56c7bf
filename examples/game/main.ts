import { Catalog, init, Owner, type Ray, type Vec3, World } from 'basewright';
import { Daylight, THEMES, WorldView } from 'basewright/three';
import { Color, Fog, MathUtils, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from 'three';

// The world: the stock items, and a wall of our own that stands without pillars.
await init();
const catalog = Catalog.stock().with([
  { key: 'panel', name: 'Panel', construct: 'wall', material: 'pine', health: 100, requiresPillars: false },
]);
const world = new World({ catalog, rules: 'survival' });
world.place({ item: 'floor_maple', position: [0, 0, 0] });
world.place({ item: 'panel', position: [0, 2.125, -3] });
world.place({ item: 'roof_maple', position: [0, 4.25, 0] });

// The picture: the view follows the world by itself.
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const renderer = new WebGLRenderer({ canvas, antialias: true });
renderer.shadowMap.enabled = true;
const view = new WorldView(world);
const daylight = new Daylight();
const scene = new Scene().add(view, daylight);
scene.background = new Color(THEMES.light.sky);
scene.fog = new Fog(THEMES.light.sky, 40, 200);

const EYES = 1.8;
const camera = new PerspectiveCamera(65);
camera.position.set(5, EYES, 9);
camera.rotation.set(0, 0.4, 0, 'YXZ');
function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
resize();
addEventListener('resize', resize);

// The player. With a position, the world holds them to their reach.
const HOTBAR = [null, 'floor_maple', 'panel', 'roof_maple', 'pillar_maple', 'doorway_maple', 'door_maple'];
let item: string | null = null;
let turn = 0;
const player = () => ({ ...Owner.player('you'), position: camera.position.toArray() });
const aim = (): Ray => ({
  origin: camera.position.toArray(),
  direction: camera.getWorldDirection(new Vector3()).toArray(),
});

const status = document.querySelector('#status') as HTMLElement;
function say(text: string): void {
  status.textContent = text;
}
say('Shoot the wall that holds up the roof.');

function preview(): void {
  const snapped = item ? world.snap(item, aim(), { turn, by: player() }) : null;
  view.setGhost(snapped?.placement ?? null, { ok: snapped?.verdict.ok });
}

function build(item: string): void {
  const snapped = world.snap(item, aim(), { turn, by: player() });
  if (!snapped) return;
  const result = world.place(snapped.placement, player());
  say(result.ok ? `Built: ${catalog.get(item)?.name}` : result.message);
}

function shoot(): void {
  const ray = aim();
  const id = world.raycast(ray, 100)?.id;
  if (!id) return;
  const result = world.damage(id, { amount: 50, direction: ray.direction }, player());
  if (result.ok && result.health > 0) say(`${result.health} health left`);
}

world.on('removed', ({ piece, cause }) => {
  say(`${catalog.get(piece.item)?.name} ${cause === 'damage' ? 'destroyed' : 'fell'}`);
});

// Walking: one ray ahead for walls, and one down for what is underfoot.
const held = new Set<string>();
const axis = (plus: string, minus: string): number => Number(held.has(plus)) - Number(held.has(minus));

function look(right: number, down: number): void {
  camera.rotation.y -= right;
  camera.rotation.x = MathUtils.clamp(camera.rotation.x - down, -1.5, 1.5);
}

function walk(seconds: number): void {
  const { position, rotation, up } = camera;
  const heading = new Vector3(axis('KeyD', 'KeyA'), 0, axis('KeyS', 'KeyW')).normalize().applyAxisAngle(up, rotation.y);
  const waist: Vec3 = [position.x, position.y - EYES / 2, position.z];
  if (heading.length() > 0 && !world.raycast({ origin: waist, direction: heading.toArray() }, 0.8)) {
    position.addScaledVector(heading, 6 * seconds);
  }
  const ground = world.raycast({ origin: waist, direction: [0, -1, 0] })?.point[1] ?? 0;
  position.y = Math.max(ground + EYES, position.y - 9 * seconds);
}

const use = (): void => (item ? build(item) : shoot());
canvas.addEventListener('click', () => (document.pointerLockElement ? use() : canvas.requestPointerLock()));
addEventListener('mousemove', (event) => {
  if (document.pointerLockElement) look(event.movementX / 400, event.movementY / 400);
});
addEventListener('blur', () => held.clear());
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('keydown', ({ code }) => {
  held.add(code);
  if (code.startsWith('Digit')) item = HOTBAR[Number(code.at(-1))] ?? null;
  if (code === 'KeyR') turn += Math.PI / 2;
  if (code === 'Enter') use();
});

let lastFrame = performance.now();
renderer.setAnimationLoop((now) => {
  const seconds = MathUtils.clamp((now - lastFrame) / 1000, 0, 0.1);
  lastFrame = now;
  look(axis('ArrowRight', 'ArrowLeft') * 2 * seconds, axis('ArrowDown', 'ArrowUp') * 2 * seconds);
  walk(seconds);
  preview();
  daylight.follow(camera.position, 30);
  renderer.render(scene, camera);
});
