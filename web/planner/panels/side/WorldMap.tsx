import type { MapFrame, Vec3 } from 'basewright';
import { itemColor } from 'basewright/three';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { boundsOf, type Located, locate, middle, minBy, sample } from '../../state/geometry.js';
import { decode } from '../../state/picture.js';
import { formatNumber } from '../../state/text.js';
import { useAwaited, useSettled } from '../controls/hooks.js';
import { useWorkbench } from '../workbench.js';

/** For the rest, while some pieces have a colour that means something. */
const UNCOLORED = '#a5abb3';
/** The canvas's side; it is shown at half that size. */
const PIXELS = 512;
/** More dots than this would not change the picture. */
const MOST_DOTS = 30_000;
const SMALLEST_DOT = 5;
const SMALLEST_SPAN = 80;

interface Chart {
  dots: Located[];
  /** Metres across. */
  span: number;
  /** From 0 to 1, with north at the top. */
  place(point: Vec3): [left: number, top: number];
}

/** `north` is the sign of z there, which depends on whether the view mirrors it. */
function chartOf(dots: Located[], north: number): Chart {
  const bounds = boundsOf(dots.map(({ position }) => position)) ?? { min: [0, 0, 0], max: [0, 0, 0] };
  const centre = middle(bounds);
  const span = Math.max(SMALLEST_SPAN, 1.15 * Math.max(bounds.max[0] - bounds.min[0], bounds.max[2] - bounds.min[2]));
  return { dots, span, place: ([x, , z]) => [0.5 + (x - centre[0]) / span, 0.5 - (north * (z - centre[2])) / span] };
}

function drawPicture(context: CanvasRenderingContext2D, chart: Chart, picture: ImageBitmap, frame: MapFrame): void {
  const { corner, across, down } = frame;
  const [[left, top], right, bottom] = [[0, 0], across, down].map(([x, z]) =>
    chart.place([corner[0] + x, 0, corner[1] + z]).map((share) => share * PIXELS),
  );
  context.setTransform(right[0] - left, right[1] - top, bottom[0] - left, bottom[1] - top, left, top);
  context.drawImage(picture, 0, 0, 1, 1);
  context.resetTransform();
}

/** The whole world from above, with the selection and the camera on it. `onPick` gets the piece nearest to a click. */
export function WorldMap({ onPick }: { onPick(id: number): void }): VNode {
  const { planner } = useWorkbench();
  const canvas = useRef<HTMLCanvasElement>(null);
  const spread = (ids: Uint32Array): Located[] => [...locate(planner.world, sample(ids, MOST_DOTS))];
  const chart = useSettled(
    () => chartOf(spread(planner.world.ids()), planner.hasKitItems.value ? -1 : 1),
    [planner.revision.value],
  );
  const selected = planner.selection.value;
  const [coloring, map] = [planner.coloring.value, planner.map.value];
  // A picture that cannot be read is reported where the ground is drawn.
  const picture = useAwaited(async () => map?.image && decode(map.image).catch(() => null), [map]);

  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (!context || !chart) return;
    const { world } = planner;
    const colors = new Map<string, string>();
    const size = Math.max(SMALLEST_DOT, (planner.module.value.edge / chart.span) * PIXELS * 0.45);
    const draw = ({ position }: Located, color: string): void => {
      const [left, top] = chart.place(position);
      context.fillStyle = color;
      context.fillRect(left * PIXELS - size / 2, top * PIXELS - size / 2, size, size);
    };
    context.clearRect(0, 0, PIXELS, PIXELS);
    if (map && picture) drawPicture(context, chart, picture, map.frame);
    for (const dot of chart.dots) {
      const color = colors.get(dot.item) ?? itemColor(world.catalog.get(dot.item)).getStyle();
      colors.set(dot.item, color);
      draw(dot, coloring ? UNCOLORED : color);
    }
    for (const dot of spread(Uint32Array.from(coloring?.pieces.keys() ?? [])))
      draw(dot, coloring?.pieces.get(dot.id) ?? '');
    const accent = getComputedStyle(context.canvas).color;
    for (const dot of spread(Uint32Array.from(selected))) draw(dot, accent);
  }, [chart, selected, coloring, picture]);

  function pick({ offsetX, offsetY, currentTarget }: MouseEvent & { currentTarget: HTMLElement }): void {
    const nearest = minBy(chart?.dots ?? [], ({ position }) => {
      const [left = 0, top = 0] = chart?.place(position) ?? [];
      return Math.hypot(left - offsetX / currentTarget.clientWidth, top - offsetY / currentTarget.clientHeight);
    });
    if (nearest) onPick(nearest.id);
  }

  const [left = 0, top = 0] = chart?.place(planner.target.value) ?? [];
  return (
    <figure>
      <div class="map">
        <canvas ref={canvas} width={PIXELS} height={PIXELS} aria-label="Map of the world" onClick={pick} />
        {chart && <i style={{ left: `${left * 100}%`, top: `${top * 100}%` }} />}
      </div>
      {chart && <figcaption class="muted">{formatNumber(Math.round(chart.span))} m across, north up</figcaption>}
    </figure>
  );
}
