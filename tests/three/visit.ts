import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { collectErrors, launchChromium } from '../support/browser.js';
import { projectPath } from '../support/paths.js';
import { type Site, serveSources } from '../support/vite.js';

/** Opens a file of `page/` for a file's tests, waits for its global, and fails each test during which it logs an error. */
export function visit(file: string, global: string, onOpen: (page: Page) => void): void {
  let site: Site;
  let browser: Browser;
  let errors: string[];

  beforeAll(async () => {
    [site, browser] = await Promise.all([serveSources(projectPath('tests/three/page')), launchChromium()]);
    const page = await browser.newPage();
    errors = collectErrors(page);
    await page.goto(site.url + file);
    await page.waitForFunction((name) => name in globalThis, global);
    onOpen(page);
  });

  // A shader that doesn't compile is reported on the console, and nowhere else.
  afterEach(() => expect(errors).toEqual([]));

  afterAll(() => Promise.all([browser?.close(), site?.close()]));
}
