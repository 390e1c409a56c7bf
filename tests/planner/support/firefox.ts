import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Vec3 } from 'basewright';
import { launch, type Page } from 'puppeteer-core';
import { expect, onTestFinished } from 'vitest';
import { findFirefox, NEEDS_XVFB } from '../../../scripts/lib/browsers.mjs';
import { drawOnlyIfWanted, withPixels } from '../../support/pixels.js';

/** Starts an X display that lasts until the test ends, and gives its name. */
async function virtualDisplay(): Promise<string> {
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x900x24', '-nolisten', 'tcp']);
  onTestFinished(() => void xvfb.kill());
  await once(xvfb, 'spawn');
  const [number] = await once(xvfb.stdout, 'data');
  return `:${Number(`${number}`)}`;
}

/** Works the planner in the system's Firefox. Playwright drives only its own build of that, so Puppeteer does this. */
export class FirefoxUser {
  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
  }

  /** The browser is closed when the test ends, and the test fails if a page has thrown an error. */
  static async start(downloads: string): Promise<FirefoxUser> {
    const executablePath = findFirefox();
    if (!executablePath) throw new Error('Found no Firefox. Install it, or set FIREFOX_BIN to its path.');
    const browser = await launch({
      browser: 'firefox',
      executablePath,
      ...(NEEDS_XVFB && { headless: false, env: { ...process.env, DISPLAY: await virtualDisplay() } }),
      defaultViewport: { width: 1280, height: 720 },
      extraPrefsFirefox: {
        'browser.download.dir': downloads,
        'browser.download.folderList': 2,
        'browser.download.alwaysOpenPanel': false,
        'ui.prefersReducedMotion': 1,
        'webgl.force-enabled': true,
      },
    });
    const errors: unknown[] = [];
    onTestFinished(async () => {
      await browser.close();
      expect(errors).toEqual([]);
    });
    const page = await browser.newPage();
    page.on('pageerror', (error) => void errors.push(error));
    await page.evaluateOnNewDocument(drawOnlyIfWanted);
    return new FirefoxUser(page);
  }

  /** Loads the page afresh, even if only the address's fragment differs. */
  async visit(url: string): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.goto(url);
    await this.settle();
  }

  async settle(): Promise<void> {
    await this.page.waitForFunction(() => {
      const app = globalThis.basewright;
      return app && !app.planner.status.progress.value && (app.stage?.idle ?? true);
    });
  }

  async opened(name: string): Promise<void> {
    await this.page.waitForFunction((wanted) => globalThis.basewright?.library.name === wanted, {}, name);
    await this.settle();
  }

  /** Draws the view with its pixels, and gives the size of that as a PNG. */
  pictureSize(): Promise<number | undefined> {
    return withPixels(this.page, () =>
      this.page.evaluate(async () => (await globalThis.basewright?.stage?.snapshot())?.size),
    );
  }

  async press(name: string): Promise<void> {
    await this.page.locator(`::-p-xpath(//button[@aria-label="${name}" or *="${name}"])`).click();
  }

  /** A click, or with two points a drag. */
  async point(from: Vec3, to?: Vec3): Promise<void> {
    await this.#hover(from);
    await this.page.mouse.down();
    if (to) await this.#hover(to);
    await this.page.mouse.up();
  }

  text(selector: string): Promise<string> {
    return this.page
      .locator(selector)
      .map(({ textContent }) => textContent)
      .wait();
  }

  digest(): Promise<string | undefined> {
    return this.page.evaluate(() => globalThis.basewright?.planner.world.digest());
  }

  /** The item of every piece. */
  items(): Promise<string[]> {
    return this.page.evaluate(() =>
      Array.from(globalThis.basewright?.planner.world.pieces() ?? [], ({ item }) => item),
    );
  }

  async #hover(point: Vec3): Promise<void> {
    await this.settle();
    const place = await this.page.evaluate((at) => globalThis.basewright?.stage?.project(at), point);
    if (!place) throw new Error('There is no 3D view.');
    await this.page.mouse.move(place.x, place.y);
  }
}
