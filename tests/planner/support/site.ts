import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, type World } from 'basewright';
import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import { type PreviewServer, preview } from 'vite';
import { afterAll, beforeAll, expect, onTestFailed, onTestFinished } from 'vitest';
import type { Workbench } from '../../../web/planner/panels/workbench.js';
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
  /** A tab that the file's tests share, which spares each a start of the planner. The last test's plan is still open. */
  sharedTab(): Promise<Driver>;
  /** Opens a world in the shared tab, and frees it. */
  open(world: World, name?: string): Promise<Driver>;
}

// Without animation each action costs one frame of software rendering, not dozens. That frame has a quarter of the
// pixels, unless the screenshots are wanted sharp.
const PROFILE = {
  viewport: { width: 1280, height: 720 },
  deviceScaleFactor: TAKES_SCREENSHOTS ? 1 : 0.5,
  reducedMotion: 'reduce',
  serviceWorkers: 'block',
} as const;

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

  async function newProfile(options?: BrowserContextOptions): Promise<BrowserContext> {
    const context = await browser.newContext({ ...PROFILE, ...options });
    if (!TAKES_SCREENSHOTS) await skipPixels(context);
    return context;
  }

  let shared: Tab | undefined;
  let firstAngles: number[] | null = null;
  let opened = 0;
  return {
    get url() {
      return server.resolvedUrls?.local[0] ?? '';
    },
    async profile(options) {
      const context = await newProfile(options);
      onTestFinished(() => context.close());
      return context;
    },
    async visit({ profile, address = '' } = {}) {
      return lend(await openTab(profile ?? (await this.profile()), new URL(address, this.url).href));
    },
    async sharedTab() {
      shared ??= await openTab(await newProfile(), this.url);
      // A failed test may have left anything behind.
      onTestFailed(() => {
        shared = undefined;
      });
      const user = lend(shared);
      if (await user.dialog()) await user.keys('Escape');
      await user.page.getByRole('dialog').waitFor({ state: 'detached' });
      firstAngles ??= await user.read(
        ({ stage }) => stage && [stage.rig.controls.azimuthAngle, stage.rig.controls.polarAngle],
      );
      await user.read(tidyUp, firstAngles ?? []);
      return user;
    },
    async open(world, name = `Fixture ${++opened}`) {
      const user = await this.sharedTab();
      await openWorld(user, world, name);
      return user;
    },
  };
}

interface Tab {
  user: Driver;
  errors: string[];
}

async function openTab(profile: BrowserContext, address: string): Promise<Tab> {
  const page = await profile.newPage();
  const errors = collectErrors(page);
  await page.addInitScript(recordNotices);
  await page.goto(address);
  const user = new Driver(page);
  await user.settle();
  return { user, errors };
}

/** The running test fails if the page has logged or thrown an error. */
function lend({ user, errors }: Tab): Driver {
  onTestFinished(() => {
    expect(errors.splice(0)).toEqual([]);
  });
  return user;
}

/** Puts back what outlasts the opening of another plan. */
async function tidyUp({ planner, toolbox, stage, panel }: Workbench, [azimuth, polar]: number[]): Promise<void> {
  planner.camera.value = 'orbit';
  planner.colorMode.value = 'material';
  planner.status.notices.value = [];
  toolbox.hand.turn.value = 0;
  panel.value = 'details';
  stage?.rig.controls.rotateTo(azimuth, polar);
  await new Promise(requestAnimationFrame);
  Reflect.get(globalThis, 'noticesShown').clear();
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
