import type { Vec3, World } from 'basewright';
import type { Browser, Page } from 'playwright-core';
import type { Camera } from 'three';
import { expect } from 'vitest';
import { collectErrors } from '../support/browser.js';
import { resultPath } from '../support/paths.js';
import { skipPixels, withPixels } from '../support/pixels.js';

declare global {
  /** What the example game leaves for the browser's console. */
  var game: { world: World; camera: Camera };
}

/** Plays the example game in a page of its own: it turns its head directly, and does all else with the keyboard. */
export class Player {
  readonly errors: string[];
  /** The size of each wasm that the page has fetched. */
  readonly wasmSizes: Promise<number>[] = [];

  private constructor(readonly page: Page) {
    this.errors = collectErrors(page);
    page.on('response', (response) => {
      if (response.url().endsWith('.wasm')) this.wasmSizes.push(response.body().then(({ length }) => length));
    });
  }

  static async join(browser: Browser, url: string, name: string): Promise<Player> {
    const player = new Player(await browser.newPage({ viewport: { width: 320, height: 200 } }));
    await skipPixels(player.page);
    await player.page.goto(`${url}?name=${name}`);
    await player.page.waitForFunction(() => globalThis.game?.camera.position.y > 0);
    return player;
  }

  reads(id: 'bag' | 'shelter' | 'aimed' | 'news') {
    return expect.poll(() => this.page.locator(`#${id}`).textContent(), { timeout: 15_000 });
  }

  /** The pivots of the pieces of an item, in this player's copy of the world. */
  sees(item: string): Promise<Vec3[]> {
    return this.page.evaluate(
      (key) => [...game.world.pieces()].flatMap((piece) => (piece.item === key ? [piece.position] : [])),
      item,
    );
  }

  lookAt(point: Vec3): Promise<void> {
    return this.page.evaluate((at) => game.camera.lookAt(...at), point);
  }

  /** Holds W until the player is there or comes no nearer, and says whether they got there. */
  async walkTo(x: number, z: number): Promise<boolean> {
    await this.page.evaluate(([toX, toZ]) => game.camera.lookAt(toX, game.camera.position.y, toZ), [x, z]);
    await this.page.keyboard.down('KeyW');
    const arrived = await this.page.evaluate(
      async ([toX, toZ]) => {
        const { camera } = game;
        let nearest = Number.POSITIVE_INFINITY;
        for (let stuckFrames = 0; stuckFrames < 8 && nearest > 0.3; ) {
          camera.lookAt(toX, camera.position.y, toZ);
          await new Promise(requestAnimationFrame);
          const distance = Math.hypot(camera.position.x - toX, camera.position.z - toZ);
          stuckFrames = distance < nearest - 0.01 ? 0 : stuckFrames + 1;
          nearest = Math.min(nearest, distance);
        }
        // From inside the page, as a key that is let go from outside would be frames late.
        dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyW' }));
        return nearest <= 0.3;
      },
      [x, z],
    );
    await this.page.keyboard.up('KeyW');
    return arrived;
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses keys while looking at a point, and waits for the game to say something about it. */
  async does(keys: string[], at: Vec3, news: string | RegExp): Promise<void> {
    await this.page.locator('#news').evaluate((element) => element.replaceChildren());
    await this.lookAt(at);
    await this.press(...keys);
    await this.reads('news').toMatch(news);
  }

  async screenshot(name: string): Promise<void> {
    const small = this.page.viewportSize() ?? { width: 0, height: 0 };
    await this.page.setViewportSize({ width: 1120, height: 630 });
    await withPixels(this.page, async () => {
      await this.page.evaluate('new Promise(requestAnimationFrame)');
      await this.page.screenshot({ path: resultPath('game', `${name}.png`) });
    });
    await this.page.setViewportSize(small);
  }
}
