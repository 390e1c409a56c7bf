import type { PieceId } from 'basewright';
import { useEffect, useMemo } from 'preact/hooks';
import { distance, locate, minBy } from '../../state/geometry.js';
import { useWorkbench } from '../workbench.js';
import { Sketch } from './sketch.js';

/** A larger plan is a server's world, and is looked at one base at a time. */
const WHOLE_PLAN = 3000;
const SEARCH_RADII = [20, 100, 1000];

/** Shows a sketch over the plan, drawn afresh when a dependency or the cut-away changes. */
export function useSketch(draw: (sketch: Sketch, cutHeight: number | null) => void, dependencies: unknown[]): void {
  const { planner } = useWorkbench();
  const cutHeight = planner.cutHeight.value;
  useEffect(() => {
    const sketch = new Sketch();
    draw(sketch, cutHeight);
    const remove = planner.overlay(sketch);
    return () => {
      remove();
      sketch.dispose();
    };
  }, [...dependencies, cutHeight]);
}

/** Turns X-ray on while the component is shown. */
export function useXray(): void {
  const { xray } = useWorkbench().planner;
  useEffect(() => {
    const before = xray.peek();
    xray.value = true;
    return () => {
      xray.value &&= before;
    };
  }, []);
}

/** What to give `findRooms`: nothing for a whole plan, or else the piece that the camera looks at. */
export function useScope(): [ids?: PieceId[]] {
  const { planner } = useWorkbench();
  const target = planner.target.value;
  return useMemo(() => {
    const { world } = planner;
    if (world.size <= WHOLE_PLAN) return [];
    for (const radius of SEARCH_RADII) {
      const nearest = minBy(locate(world, world.within(target, radius)), ({ position }) => distance(position, target));
      if (nearest) return [[nearest.id]];
    }
    return [[]];
  }, [planner.revision.value, target]);
}
