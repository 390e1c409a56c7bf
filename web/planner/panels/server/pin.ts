import type { Vec3 } from 'basewright';
import { add } from '../../state/geometry.js';
import { useSketch } from '../analysis/hooks.js';
import { COLORS } from '../analysis/parts.js';

/** Points at a place from above, through whatever is in the way. Vehicles are not drawn, so there it is all one sees. */
export function usePin(point: Vec3 | null | undefined): void {
  useSketch(
    (sketch) => {
      if (!point) return;
      sketch.paths([[add(point, [0, 9, 0]), add(point, [0, 1, 0])]], COLORS.route);
      sketch.balls([point], 0.4, COLORS.route, 0.9);
    },
    [String(point)],
  );
}
