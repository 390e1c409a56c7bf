import type { BillLine, RaidPlan, RaidStep, World } from 'basewright';
import { Pause, Play, SkipBack, SkipForward } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { PanelProps } from '../../state/context.js';
import { count, formatNumber } from '../../state/text.js';
import { Facts, IconButton } from '../controls/controls.js';
import { useSketch } from './hooks.js';
import { COLORS, Key, pieceName, Row } from './parts.js';

const STEP_MS = 1400;
/** From free to dearest. */
const COST_COLORS = ['#e8920c', '#c9b60f', '#58b441', '#149c8c', '#2f6fd6', '#7a3fd0'];

interface Band {
  color: string;
  label: string;
  rooms: RaidPlan['rooms'];
}

/** Shares the colours out among the costs that occur. The first is kept for the rooms that are open. */
function bandsOf({ rooms }: RaidPlan): Band[] {
  const [free, ...paid] = COST_COLORS;
  const costs = [...new Set(rooms.flatMap(({ cost }) => (cost ? [cost] : [])))].sort((a, b) => a - b);
  const steps = Math.min(paid.length, costs.length);
  const band = (color: string, label: string, own: (number | null)[]): Band => ({
    color,
    label,
    rooms: rooms.filter(({ cost }) => own.includes(cost)),
  });
  const priced = Array.from({ length: steps }, (_, step) => {
    const own = costs.filter((_, at) => Math.floor((at * steps) / costs.length) === step);
    const range = [...new Set([own[0], own[own.length - 1]].map(formatNumber))].join('–');
    return band(paid[Math.round(((step + 1) * paid.length) / steps) - 1], range, own);
  });
  return [band(free, 'Open', [0]), ...priced, band(COLORS.done, 'No way', [null])].filter((it) => it.rooms.length > 0);
}

function describe(world: World, { bill }: RaidPlan, { id, weapon, count: uses, removed }: RaidStep): string {
  const name = bill.pieces.find(({ item }) => item === weapon)?.name ?? weapon;
  const others = removed.filter((other) => other !== id && world.get(other)).length;
  const effects = [!removed.includes(id) && 'weakens it', others > 0 && `takes ${count(others, 'other piece')}`];
  return [`${formatNumber(uses)} × ${name}`, ...effects].filter(Boolean).join(', ');
}

const rows = (lines: readonly BillLine[]) => lines.map((line) => [line.name, formatNumber(line.count)] as const);

/** A plan's cost and steps, and its picture: all of it at once, or up to one step. */
export function RaidPlayer({ planner, plan }: PanelProps & { plan: RaidPlan }): VNode {
  const { world } = planner;
  const { steps, bill } = plan;
  /** One past the last step shows the whole plan. */
  const [at, setAt] = useState(steps.length);
  const [playing, setPlaying] = useState(false);
  const bands = bandsOf(plan);
  const current = steps.at(at);

  useEffect(() => setAt(steps.length), [plan]);
  useEffect(() => {
    if (!playing || !current) return setPlaying(false);
    const timer = setTimeout(() => setAt(at + 1), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, at]);

  useSketch(
    (sketch, cutHeight) => {
      for (const { rooms, color } of bands) {
        sketch.rooms(
          rooms.map(({ room }) => room),
          color,
          cutHeight,
        );
      }
      const done = steps.slice(0, at);
      const attacked = (current ? [current] : steps).map(({ id }) => id);
      const fallen = (current ? [current] : steps).flatMap(({ removed }) => removed);
      if (current)
        sketch.pieces(
          world,
          done.flatMap(({ removed }) => removed),
          COLORS.done,
          0.05,
        );
      if (current?.blast) sketch.balls([current.at], current.blast.radius, COLORS.warning, 0.1);
      sketch.pieces(
        world,
        fallen.filter((id) => !attacked.includes(id)),
        COLORS.danger,
        0.05,
      );
      sketch.pieces(world, [...new Set(attacked)], COLORS.danger, 0.4);
      if (!current) sketch.paths([plan.route], COLORS.route);
      if (!current) sketch.balls(plan.route.slice(-1), 0.45, COLORS.route, 1);
      for (const [index, step] of steps.slice(0, at + 1).entries()) {
        sketch.label(step.at, String(index + 1), current && current !== step ? COLORS.done : COLORS.danger);
      }
    },
    [plan, at],
  );

  function go(step: number, play = false): void {
    setAt(step);
    setPlaying(play);
  }

  if (steps.length === 0) return <p>Raiders can walk in without breaking anything.</p>;
  return (
    <>
      <p>
        <strong>Cost: {formatNumber(plan.cost)}.</strong>{' '}
        {plan.exact
          ? 'The search ruled out every cheaper plan.'
          : 'This is the cheapest plan found; the search was not exhaustive.'}
      </p>
      <Facts rows={rows(bill.pieces)} />
      <div class="row player">
        <h3>{current ? `Step ${at + 1} of ${steps.length}` : count(steps.length, 'step')}</h3>
        <IconButton icon={SkipBack} label="Previous step" disabled={at === 0} onClick={() => go(at - 1)} />
        <IconButton
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play the raid'}
          onClick={() => go(current ? at : 0, !playing)}
        />
        <IconButton icon={SkipForward} label="Next step" onClick={() => go(current ? at + 1 : 0)} />
      </div>
      <ul class="list" aria-label="Steps">
        {steps.map((step, index) => (
          <Row
            key={`${index} ${step.id}`}
            title={`${index + 1}. ${pieceName(world, step.id)}`}
            note={describe(world, plan, step)}
            current={index === at}
            onClick={() => go(index === at ? steps.length : index)}
          />
        ))}
      </ul>
      <h3>Rooms, by the cost to get in</h3>
      <Key entries={bands.map(({ color, label }) => [color, label])} />
      <h3>Raw supplies</h3>
      <Facts rows={rows(bill.supplies)} />
      {bill.withoutRecipe.length > 0 && (
        <p class="muted">Cannot be crafted: {bill.withoutRecipe.map(({ name }) => name).join(', ')}.</p>
      )}
    </>
  );
}
