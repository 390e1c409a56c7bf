// Programs that come from the system's package manager.
import { attempt, fail, run, say, which } from './shell.mjs';

export const isRoot = process.getuid?.() === 0;

/**
 * Installs them only as root or in CI. Anybody else is given the command to run.
 * @param {string} need Says who needs what.
 * @param {{ apt: string[], brew: string[], otherwise: string }} names `otherwise` is the advice where there is neither.
 */
export function installSystemPackages(need, { apt, brew, otherwise }) {
  if (!which('apt-get')) fail(`${need} ${which('brew') ? `Run: brew install ${brew.join(' ')}` : otherwise}`);
  if (!isRoot && !process.env.CI) fail(`${need} Run: sudo apt-get install ${apt.join(' ')}`);
  say(`Installing ${apt.join(', ')} with apt-get (about a minute)`);
  const [program, ...aptGet] = [...(isRoot ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq'];
  // One stale source fails the update, though the packages may well come from another.
  attempt(program, ...aptGet, 'update');
  run(program, ...aptGet, 'install', '--yes', '--no-install-recommends', ...apt);
}
