import { computed, effect } from '@preact/signals';
import type { Vec3 } from 'basewright';
import type { WorldView } from 'basewright/three';
import { locate, onLevel } from '../../state/geometry.js';
import { isGuessed } from '../../state/items.js';
import { isWall, itemIn } from '../../state/roles.js';
import { markerOf } from '../aiming.js';
import { uniqueSpots } from '../placing.js';
import type { Toolbox } from '../toolbox.js';
import type { Openings } from './openings.js';

/** Openings are marked this far from the middle of the plan view. */
const PLAN_RADIUS = 120;
/** In cells. Markers are looked up again when the pointer has moved by one. */
const MARKER_RADIUS = 3.4;

/** Runs `apply` when the value changes in content. The pointer moves far more often than the picture needs to. */
export function watch<T>(read: () => T, apply: (value: T) => void): () => void {
  let shown: string | undefined;
  return effect(() => {
    const value = read();
    const content = JSON.stringify([value]);
    if (content !== shown) apply(value);
    shown = content;
  });
}

/** Keeps a view in step with the planner's state, until the returned function is called. */
export function follow(view: WorldView, toolbox: Toolbox, openings: Openings): () => void {
  const { planner, proposal } = toolbox;
  // The view is disposed of when another plan opens, but these may run once more before that.
  const isOpen = (): boolean => planner.world === view.world;

  const markerCentre = computed(() => {
    const aim = toolbox.aim.value;
    const point = (aim && (aim.hit?.point ?? onLevel(aim.ray, planner.site.value.origin[1]))) ?? planner.target.value;
    const { edge } = planner.module.value;
    return JSON.stringify(point.map((value) => Math.round(value / edge) * edge));
  });
  const spots = () => {
    const { item } = toolbox.active.value.tool;
    if (!item || toolbox.drag.value || !isOpen()) return null;
    const below = planner.cutHeight.value ?? Number.POSITIVE_INFINITY;
    const free = view.world.spots(
      item,
      JSON.parse(markerCentre.value) as Vec3,
      MARKER_RADIUS * planner.module.value.edge,
    );
    const marker = markerOf(view.world, item);
    const markers = uniqueSpots(free.map((spot) => ({ ...spot, position: marker(spot) })));
    return markers.filter(({ position }) => position[1] < below + 0.35);
  };

  const wallsOnPlan = () => {
    if (planner.camera.value !== 'plan' || !isOpen()) return [];
    const { world } = view;
    const below = planner.cutHeight.value ?? Number.POSITIVE_INFINITY;
    const near = [...locate(world, world.within(planner.target.value, PLAN_RADIUS))];
    const { catalog } = world;
    return near
      .filter(({ item, position }) => isWall(itemIn(catalog, item)) && position[1] < below)
      .map(({ id }) => id);
  };

  const grid = () => {
    const {
      origin: [x, level, z],
      yaw,
    } = planner.site.value;
    // A kit's foundations can stand well above the ground, and a grid in the air would not show where a click goes.
    const ground = planner.hasKitItems.value ? planner.world.groundHeight(x, z) : null;
    return { origin: [x, ground ?? level, z] as const, yaw, cell: planner.module.value.edge };
  };

  const inspected = () => {
    const pointedAt = toolbox.aim.value?.hit?.id;
    return planner.selection.value.length > 0 || !pointedAt ? planner.selection.value : [pointedAt];
  };

  const stops = [
    effect(() => openings.mark(view.world, wallsOnPlan())),
    effect(() => {
      view.theme = planner.theme.value;
      view.xray = planner.xray.value;
    }),
    effect(() => {
      const colors = planner.coloring.value?.pieces;
      view.colorBy = colors ? (id) => colors.get(id) ?? null : planner.colorMode.value;
    }),
    effect(() => {
      view.guessed = planner.items.value.filter(isGuessed).map(({ key }) => key);
    }),
    effect(() => view.highlight('selection', planner.selection.value)),
    effect(() => {
      const ghosts = planner.session.value.ghosts?.value ?? [];
      for (const { name, color, placements } of ghosts) view.setGhost(placements, { name: `by ${name}`, color });
      return () => {
        for (const { name } of ghosts) view.setGhost(null, { name: `by ${name}` });
      };
    }),
    watch(
      () => ({ height: planner.cutHeight.value, ghost: planner.ghostAbove.value }),
      ({ height, ghost }) => {
        view.cutaway = height === null ? null : { height, ghost };
      },
    ),
    watch(grid, (options) => view.setGrid(options)),
    effect(() => view.setForms(planner.showsForms.value ? inspected() : null)),
    watch(spots, (free) => view.setSpots(free)),
    watch(
      () => proposal.value.hover ?? null,
      (ids) => view.highlight('hover', ids),
    ),
    watch(
      () => proposal.value.warning ?? null,
      (ids) => view.highlight('warning', ids),
    ),
    watch(
      () => ({ ghosts: proposal.value.ghosts ?? null, stability: proposal.value.stability }),
      ({ ghosts, stability }) => view.setGhost(ghosts, { stability }),
    ),
    watch(
      () => proposal.value.refused ?? null,
      (placements) => view.setGhost(placements, { name: 'refused', ok: false }),
    ),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
