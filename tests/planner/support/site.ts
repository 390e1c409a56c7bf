import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, type World } from 'basewright';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { collectErrors, launchChromium } from '../../support/browser.js';
import { projectPath, scratchFolder } from '../../support/paths.js';
import { skipPixels } from '../../support/pixels.js';
import { Driver, TAKES_SCREENSHOTS } from './driver.js';

export interface PlannerSite {
  /** Ends in a slash. */
  readonly url: string;
  /** A browser profile that has never seen the planner. It is closed when the test ends. */
  profile(options?: BrowserContextOptions): Promise<BrowserContext>;
  /** Opens a tab, in a new profile unless one is given. The test fails if the page logs or throws an error. */
  visit(options?: { profile?: BrowserContext; address?: string }): Promise<Driver>;
}

/** Serves the built planner, from a sub-path, to a browser that lasts for the tests of the calling file. */
export function usePlanner(): PlannerSite {
  let browser: Browser;
  let server: PreviewServer;
  beforeAll(async () => {
    [browser, server] = await Promise.all([
      launchChromium(),
      preview({
        configFile: false,
        appType: 'mpa',
        base: '/tools/planner/',
        build: { outDir: projectPath('dist/planner') },
        preview: { host: '127.0.0.1', port: 0 },
      }),
      init(),
    ]);
  });
  afterAll(() => Promise.all([browser.close(), server.close()]));

  return {
    get url() {
      return server.resolvedUrls?.local[0] ?? '';
    },
    async profile(options) {
      // Without animation each action costs one frame of software rendering, not dozens. That frame has a quarter of
      // the pixels, unless the screenshots are wanted sharp.
      const defaults = {
        viewport: { width: 1280, height: 720 },
        deviceScaleFactor: TAKES_SCREENSHOTS ? 1 : 0.5,
        reducedMotion: 'reduce',
        serviceWorkers: 'block',
      } as const;
      const context = await browser.newContext({ ...defaults, ...options });
      onTestFinished(() => context.close());
      if (!TAKES_SCREENSHOTS) await skipPixels(context);
      return context;
    },
    async visit({ profile, address = '' } = {}) {
      const page = await (profile ?? (await this.profile())).newPage();
      const errors = collectErrors(page);
      onTestFinished(() => {
        expect(errors).toEqual([]);
      });
      await page.addInitScript(recordNotices);
      await page.goto(new URL(address, this.url).href);
      const driver = new Driver(page);
      await driver.settle();
      return driver;
    },
  };
}

function recordNotices(): void {
  const noticesShown = new Set<string | null>();
  Object.assign(globalThis, { noticesShown });
  new MutationObserver(() => {
    for (const { textContent } of document.querySelectorAll('.notice')) noticesShown.add(textContent);
  }).observe(document, { childList: true, subtree: true });
}

/** Writes a file for the running test, and returns its path. */
export function scratchFile(name: string, content: Uint8Array | string): string {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

/** Opens a world in the planner by way of a dropped file, and frees it. */
export async function openWorld(driver: Driver, world: World, name = 'Fixture'): Promise<void> {
  await driver.drop(scratchFile(`${name}.bwld`, world.save()));
  world.free();
  await driver.opened(name);
}
