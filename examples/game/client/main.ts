import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'basewright/core';
import { Controls } from './controls.js';
import { Hands } from './hands.js';
import * as hud from './hud.js';
import { Physics } from './physics.js';
import { Session } from './session.js';
import { Stage } from './stage.js';

await Promise.all([init(), RAPIER.init()]);
// Each tab is a player. Add ?name=Ada to choose who.
sessionStorage.name ??= `Player${Math.floor(Math.random() * 1000)}`;
const session = new Session(new URLSearchParams(location.search).get('name') ?? sessionStorage.name);
await session.ready;

const { world } = session.replica;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const stage = new Stage(world, canvas);
const hands = new Hands(session, stage);
const physics = new Physics(world);
const controls = new Controls(stage.camera, canvas, async (code) => {
  if (code === 'KeyV') stage.view.colorBy = stage.view.colorBy === 'stability' ? 'material' : 'stability';
  else hud.say(await hands.press(code));
});
hud.fillHotbar(world, (item) => stage.icon(item));

setInterval(() => {
  session.send('stand', stage.aim);
  hud.showShelter(world.shelterAt(stage.aim.origin));
  if (session.replica.status === 'closed') hud.say(`Disconnected: ${session.replica.reason}.`);
}, 100);

let lastFrame = performance.now();
requestAnimationFrame(function frame(now) {
  const seconds = Math.min(Math.abs(now - lastFrame) / 1000, 0.1);
  lastFrame = now;
  stage.camera.position.copy(physics.walk(controls.steer(seconds), controls.jumps, seconds));

  const snapped = hands.snap();
  stage.view.setGhost(snapped?.placement ?? null, { ok: snapped?.verdict.ok, stability: snapped?.stability });
  if (snapped) hud.showGhost(world, snapped);
  else hud.showTarget(world, hands.target());
  hud.showHeld(hands.slot, session.bag);

  stage.draw(session.others, hands.item === null, seconds);
  requestAnimationFrame(frame);
});

// To poke about in the browser's console.
Object.assign(globalThis, { game: { world, camera: stage.camera } });
