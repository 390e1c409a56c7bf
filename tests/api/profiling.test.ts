import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { projectPath } from '../support/paths.js';
import { serveSources } from '../support/vite.js';
import { profile } from './profiling/work.js';

const ENTRIES = ['load', 'import', 'import', 'raid', 'collapse'].map((name) => `basewright:${name}`);
const ONLY_WHILE_ON = [[], ENTRIES, []];

test('long operations are measured on request, in Node', async () => {
  expect(await profile()).toEqual(ONLY_WHILE_ON);
});

test('long operations are measured on request, in a page and in a worker', async () => {
  const site = await serveSources(projectPath('tests/api/profiling'));
  onTestFinished(() => site.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  expect(await page.evaluate('inPage()')).toEqual(ONLY_WHILE_ON);
  expect(await page.evaluate('inWorker()')).toEqual(ONLY_WHILE_ON);
});
