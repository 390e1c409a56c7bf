import { computed, effect, untracked } from '@preact/signals';
import { type Vec3, World } from 'basewright';
import { pivots, sample } from '../../state/geometry.js';
import type { LevelMap } from '../../state/level.js';
import { decode } from '../../state/picture.js';
import type { Planner } from '../../state/planner.js';
import { SITE_RADIUS } from '../../state/site.js';
import { messageOf } from '../../state/text.js';
import { MapGround } from './ground.js';

/** In metres. A pivot that is less deep is only dug into a slope. */
const DEPTH = 2;
const PIECES_LOOKED_AT = 200;
/** What is this near to the middle of the view counts before the rest of the site. */
const NEAR = 8;
const IN_A_CAVE = 'This lies under the ground, so the ground is see-through and out of the rules while you are here.';

/**
 * Draws a map and gives its terrain to the open world, until the returned function is called. While the camera looks at
 * pieces in a cave, the world has no ground, so that they can be picked and built on.
 */
export function followMap(planner: Planner, { terrain, frame, image }: LevelMap): () => void {
  if (!terrain || !('heights' in terrain)) return () => {};
  const { world } = planner.session.peek();
  const { seesThroughGround, status } = planner;
  const ground = new MapGround(terrain, frame);
  // It knows the heights also while the open world does not.
  const bare = new World({ terrain });
  let isFollowing = true;

  const isInCave = computed(() => looksUnderground(world, bare, planner.target.value));
  const stops = [
    planner.overlay(ground),
    isInCave.subscribe((isSo) => {
      seesThroughGround.value = isSo;
      if (isSo) status.notify(IN_A_CAVE);
    }),
    effect(() => {
      const seesThrough = seesThroughGround.value;
      ground.seeThrough = seesThrough;
      untracked(() => world.setTerrain(seesThrough ? null : terrain));
    }),
  ];
  if (image) {
    decode(image).then(
      (picture) => {
        if (isFollowing) ground.paint(picture);
        picture.close();
        planner.redraw();
      },
      (error: unknown) => status.notify(messageOf(error), 'error'),
    );
  }
  return () => {
    isFollowing = false;
    for (const stop of stops) stop();
    ground.dispose();
    bare.free();
  };
}

function looksUnderground(world: World, bare: World, target: Vec3): boolean {
  const isBuried = ([x, y, z]: Vec3): boolean => y < (bare.groundHeight(x, z) ?? y) - DEPTH;
  return [NEAR, SITE_RADIUS].some((radius) => {
    const near = [...pivots(world, sample(world.within(target, radius), PIECES_LOOKED_AT))];
    return 2 * near.filter(isBuried).length > near.length;
  });
}
