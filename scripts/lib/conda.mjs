// conda-forge has prebuilt tools for machines that can't reach their makers' download sites.
import { join } from 'node:path';
import { attempt, prependToPath, say, toolsFolder, which } from './shell.mjs';

/**
 * Puts an environment that `installFromConda` made, now or in an earlier run, first on the PATH.
 * @param {string} name
 */
export function useCondaEnvironment(name) {
  prependToPath(join(toolsFolder, name, 'bin'));
}

/**
 * Installs packages into an environment inside the project. False if that fails, or the machine has no conda client.
 * @param {string} name
 * @param {string[]} packages
 */
export function installFromConda(name, packages) {
  const client = which('micromamba', 'mamba', 'conda');
  if (!client) return false;
  say(`Installing ${packages.join(' and ')} from conda-forge into .tools/${name} (up to a minute)`);
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  return attempt(client, 'create', '--yes', '--quiet', '--prefix', join(toolsFolder, name), ...channel, ...packages);
}
