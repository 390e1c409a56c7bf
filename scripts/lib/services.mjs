// Finds or installs PostgreSQL and Redis. Those who need them start their own, on free ports.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { installFromConda, useCondaEnvironment } from './conda.mjs';
import { prependToPath, which } from './shell.mjs';
import { installSystemPackages, isRoot } from './system-packages.mjs';

/** Debian keeps PostgreSQL's programs off the PATH, in a folder for each version. */
const DEBIAN_POSTGRES = '/usr/lib/postgresql';

const SERVICES = [
  // PostgreSQL doesn't run as root, and another account may not be able to read the project's folder.
  { program: 'initdb', name: 'postgresql', brew: 'postgresql', prefersApt: isRoot && which('apt-get') },
  { program: 'redis-server', name: 'redis-server', brew: 'redis', prefersApt: false },
];

/** Puts those that are installed on the PATH. */
export function useServices() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  for (const version of versions.sort((a, b) => Number(a) - Number(b))) {
    prependToPath(join(DEBIAN_POSTGRES, version, 'bin'));
  }
  for (const { name } of SERVICES) useCondaEnvironment(name);
}

export function ensureServices() {
  useServices();
  const missing = SERVICES.filter(
    ({ program, name, prefersApt }) => !which(program) && (prefersApt || !installFromConda(name, [name])),
  );
  if (missing.length === 0) return;
  const apt = missing.map(({ name }) => name);
  installSystemPackages(`The tests of many servers need ${apt.join(' and ')}.`, {
    apt,
    brew: missing.map(({ brew }) => brew),
    otherwise: 'Put them on the PATH, or install micromamba.',
  });
  useServices();
}
