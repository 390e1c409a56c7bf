/** What is released stays. After a deliberate addition, run `npx vitest run tests/api/snapshot --update`. */
import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { expect, test } from 'vitest';
import { Folder } from '../cli/run.js';
import { projectPath, resultPath } from '../support/paths.js';

const ENTRIES = {
  basewright: 'dist/lib/index.d.ts',
  colyseus: 'dist/node/colyseus/index.d.ts',
  'colyseus-client': 'dist/lib/colyseus/index.d.ts',
  net: 'dist/lib/net.d.ts',
  server: 'dist/node/server/index.d.ts',
  three: 'dist/three/index.d.ts',
};

/** The shipped declarations of one entry point, with the types that they use, and without comments. */
function declarationsOf(name: string, entry: string): string {
  const report = resultPath('api', `${name}.api.md`);
  const compilerOptions = { module: 'nodenext', target: 'es2023', types: ['node'], skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: projectPath('package.json'),
    configObject: {
      projectFolder: projectPath(),
      mainEntryPointFilePath: projectPath(entry),
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [projectPath(entry)] } },
      apiReport: {
        enabled: true,
        includeForgottenExports: true,
        reportFileName: basename(report),
        reportFolder: dirname(report),
        reportTempFolder: dirname(report),
      },
    },
  });
  Extractor.invoke(config, {
    localBuild: true,
    messageCallback(message) {
      message.handled = true;
    },
  });
  const [, code] = readFileSync(report, 'utf8').split('```');
  return code.replace(/^ts\s+/, '').replaceAll(/^ *\/\/.*\n/gm, '');
}

test.each(Object.entries(ENTRIES))('the declarations of %s are as they were', async (name, entry) => {
  await expect(declarationsOf(name, entry)).toMatchFileSnapshot(`golden/${name}.txt`);
});

// Their declarations are those of `basewright`.
test('the exports of core are as they were', async () => {
  const names = declarationsOf('core', 'dist/lib/core-entry.d.ts').matchAll(/^export \w+ (\w+)/gm);
  await expect(Array.from(names, ([, name]) => `${name}\n`).join('')).toMatchFileSnapshot('golden/core.txt');
});

test('the commands and their flags are as they were', async () => {
  const folder = new Folder();
  const overview = folder.run('--help').stdout;
  const commands = [...overview.matchAll(/^ {2}([a-z][a-z-]+) \[options]/gm)].map(([, name]) => name);
  const pages = commands.map((name) => folder.run(`${name} --help`).stdout);
  await expect([overview, ...pages].join('\n')).toMatchFileSnapshot('golden/command-line.txt');
});

test.each([
  'basewright',
  'basewright/colyseus',
  'basewright/core',
  'basewright/net',
  'basewright/server',
  'basewright/three',
])('the manual names everything that %s exports', async (entry) => {
  const manual = ['api', 'renderer'].map((page) => readFileSync(projectPath(`docs/${page}.md`), 'utf8')).join();
  const members = ([name, value]: [string, unknown]): string[] => {
    const own = Object.getOwnPropertyNames(Object(value).prototype ?? {});
    return [name, ...own.filter((member) => member !== 'constructor')];
  };
  const names = Object.entries(await import(entry)).flatMap(members);
  expect(names.filter((name) => !new RegExp(`\`[^\`]*\\b${name}\\b`).test(manual))).toEqual([]);
});
