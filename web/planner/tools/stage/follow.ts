import { computed, effect } from '@preact/signals';
import type { Vec3 } from 'basewright';
import type { WorldView } from 'basewright/three';
import { add, locate, onLevel } from '../../state/geometry.js';
import { isGuessed } from '../../state/items.js';
import { toMarker } from '../aiming.js';
import type { Toolbox } from '../toolbox.js';
import type { Openings } from './openings.js';

/** Openings are marked this far from the middle of the plan view. */
const PLAN_RADIUS = 120;
const MARKER_RADIUS = 20;
/** Markers are looked up again when the pointer has moved this far. */
const MARKER_STEP = 6;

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
    return JSON.stringify(point.map((value) => Math.round(value / MARKER_STEP) * MARKER_STEP));
  });
  const spots = () => {
    const { item } = toolbox.active.value.tool;
    if (!item || toolbox.drag.value || !isOpen()) return null;
    const below = planner.cutHeight.value ?? Number.POSITIVE_INFINITY;
    const free = view.world.spots(item, JSON.parse(markerCentre.value) as Vec3, MARKER_RADIUS);
    const offset = toMarker(view.world, item);
    const markers = free.map((spot) => ({ ...spot, position: add(spot.position, offset) }));
    return markers.filter(({ position }) => position[1] < below + 0.35);
  };

  const wallsOnPlan = () => {
    if (planner.camera.value !== 'plan' || !isOpen()) return [];
    const { world } = view;
    const below = planner.cutHeight.value ?? Number.POSITIVE_INFINITY;
    const near = [...locate(world, world.within(planner.target.value, PLAN_RADIUS))];
    const items = new Set(near.map(({ item }) => item));
    const walls = new Set([...items].filter((item) => world.catalog.get(item)?.construct === 'wall'));
    return near.filter(({ item, position }) => walls.has(item) && position[1] < below).map(({ id }) => id);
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
      view.guessed = planner.catalog.value
        .items()
        .filter(isGuessed)
        .map(({ key }) => key);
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
    watch(
      () => ({ origin: planner.site.value.origin, yaw: planner.site.value.yaw }),
      (grid) => view.setGrid(grid),
    ),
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
      () => proposal.value.ghosts ?? null,
      (placements) => view.setGhost(placements),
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
