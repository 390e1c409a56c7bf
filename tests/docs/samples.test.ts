import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { transformWithOxc } from 'vite';
import { describe, expect, onTestFinished, test } from 'vitest';
import { COMMAND } from '../cli/run.js';
import { collectErrors, launchChromium } from '../support/browser.js';
import { dataPath, hasData } from '../support/data.js';
import { projectPath, resultPath, scratchFolder } from '../support/paths.js';
import { findSamples, isExcerpt, missingOutput, type Sample } from '../support/samples.js';
import { serveSources } from '../support/vite.js';

const read = (path: string): string => readFileSync(projectPath(path), 'utf8');
const manual = existsSync(projectPath('docs')) ? readdirSync(projectPath('docs')) : [];
const pages = ['README.md', ...manual.filter((name) => name.endsWith('.md')).map((name) => `docs/${name}`)];

/** Inside the checkout, where Node resolves 'basewright' to the built package through its `exports`. */
async function writeScript(sample: Sample, stem: string): Promise<string> {
  const script = resultPath('samples', `${stem}.js`);
  const isTyped = sample.language === 'ts';
  writeFileSync(script, isTyped ? (await transformWithOxc(sample.code, `${stem}.ts`)).code : sample.code);
  return script;
}

function runProgram(program: string, args: string[], data?: string): string {
  const cwd = scratchFolder();
  if (data) cpSync(dataPath(data), cwd, { recursive: true });
  // The data may be read-only, and samples write beside it.
  for (const entry of ['.', ...readdirSync(cwd, { recursive: true, encoding: 'utf8' })]) {
    chmodSync(join(cwd, entry), 0o755);
  }
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, encoding: 'utf8', timeout: 60_000 });
  expect(status, stderr || 'the sample should exit by itself').toBe(0);
  return stdout;
}

async function runInChromium(script: string): Promise<string> {
  writeFileSync(join(dirname(script), 'index.html'), '<!doctype html><canvas width="640" height="400"></canvas>');
  const site = await serveSources(dirname(script));
  onTestFinished(() => site.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = collectErrors(page);
  const printed: string[] = [];
  page.on('console', (message) => printed.push(message.text()));
  await page.goto(site.url);
  await page.evaluate(`import('./${basename(script)}').then(() => new Promise(requestAnimationFrame))`);
  expect(errors).toEqual([]);
  return printed.join('\n');
}

function typeErrors(samples: Sample[], stem: string): string {
  const config = resultPath('samples', stem, 'tsconfig.json');
  const files = samples.map(({ line, code }) => {
    writeFileSync(join(dirname(config), `line-${line}.ts`), code);
    return `line-${line}.ts`;
  });
  writeFileSync(config, JSON.stringify({ extends: projectPath('tsconfig.json'), files, include: [] }));
  const tsc = projectPath('node_modules/typescript/bin/tsc');
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, '--project', config], { encoding: 'utf8' });
  return stdout + stderr;
}

rmSync(resultPath('samples'), { recursive: true, force: true });

describe.each(pages)('%s', (page) => {
  const stem = basename(page, '.md');
  const samples = findSamples(read(page));

  test('links only to files that exist', () => {
    const links = [...read(page).matchAll(/\]\((?!\w+:)([^)#\s]+)[^)]*\)/g)].map(([, link]) => link);
    expect(links.filter((link) => !existsSync(projectPath(dirname(page), link)))).toEqual([]);
  });

  for (const sample of samples) {
    const { line, code, file, language, browser, data } = sample;
    if (file) {
      test(`line ${line} is an excerpt of ${file}`, () => expect(isExcerpt(code, read(file)), code).toBe(true));
    } else if (language === 'rust') {
      test(`line ${line} is a doctest`, () => {
        const crate = read('crate/src/lib.rs');
        const isDoctest = crate.includes(`/${basename(page)}")`) || isExcerpt(code, crate.replaceAll(/^\/\/!/gm, ''));
        expect(isDoctest, 'give a Rust block file=, or include the page in the crate docs').toBe(true);
      });
    } else if (language === 'sh') {
      test.skipIf(!hasData)(`line ${line} runs`, () => {
        const script = code.replaceAll('npx basewright', `"${process.execPath}" "${COMMAND}"`);
        expect(runProgram('sh', ['-ec', script], data)).not.toBe('');
      });
    } else {
      test.skipIf(data && !hasData)(`line ${line} runs and prints what it says`, async () => {
        const script = await writeScript(sample, `${stem}-${line}`);
        const printed = browser ? await runInChromium(script) : runProgram(process.execPath, [script], data);
        expect(missingOutput(code, printed), `it printed:\n${printed}`).toEqual([]);
      });
    }
  }

  const typed = samples.filter(({ language, file }) => language === 'ts' && !file);
  if (typed.length > 0) test('has no type errors', () => expect(typeErrors(typed, stem)).toBe(''));
});
