/** What the commands say of the game's own pruning. */
import { type DecayForecast, forecastDecay, type World } from 'basewright';
import { count, formatDay, formatNumber } from '../terminal.js';

/** Nothing for a world that was not read from a game save with a date. */
export function decayLines(world: World): string[] {
  const forecast = forecastDecay(world);
  const downtime = downtimeLines(forecast);
  const { expired, unsaveable } = forecast;
  const time = (kind: 'structures' | 'barricades'): string => {
    const { decay } = world.rules[kind];
    return decay ? `after ${formatNumber(decay.after)} s` : 'never';
  };
  const [structures, barricades] = [time('structures'), time('barricades')];
  const times =
    structures === barricades
      ? `Pieces decay ${structures}`
      : `Structures decay ${structures}, barricades ${barricades}`;
  return [
    ...(downtime.length > 0 ? [`  ${times}`] : []),
    ...(expired > 0
      ? [`  The next save leaves out ${count(expired, 'piece')} inactive for that long, unless they become active`]
      : []),
    ...(unsaveable > 0 ? [`  The game never saves the items of ${count(unsaveable, 'piece')}`] : []),
    ...downtime,
  ];
}

export function downtimeLines({ structuresRenewedAfter, barricadesRenewedAfter }: DecayForecast): string[] {
  const [structures, barricades] = [structuresRenewedAfter, barricadesRenewedAfter].map((time) =>
    // A decay time of a century is a way to turn decay off.
    time !== null && time < 2 ** 32 ? formatDay(time) : undefined,
  );
  const days = structures === barricades ? { piece: structures } : { structure: structures, barricade: barricades };
  return Object.entries(days)
    .filter(([, day]) => day)
    .map(([noun, day]) => `  Downtime resets ages: a server that starts after ${day} makes every ${noun} active`);
}
