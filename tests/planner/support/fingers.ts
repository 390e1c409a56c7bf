import type { Vec3 } from 'basewright';
import type { BrowserContextOptions, CDPSession } from 'playwright-core';
import type { Driver } from './driver.js';

export interface Point {
  x: number;
  y: number;
}

export const touchScreen = (width: number, height: number): BrowserContextOptions => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});

/** Touches the screen. The events enter the browser where a real screen's do. */
export class Fingers {
  readonly #user: Driver;
  readonly #devtools: Promise<CDPSession>;

  constructor(user: Driver) {
    this.#user = user;
    this.#devtools = user.page.context().newCDPSession(user.page);
  }

  async press(name: string | RegExp, within?: string): Promise<void> {
    await this.#user.button(name, within).tap();
  }

  async tap(point: Vec3): Promise<void> {
    const { x, y } = await this.#user.screen(point);
    await this.#user.page.touchscreen.tap(x, y);
  }

  /** Each step has the place of every finger that is down. They all lift after the last. */
  async swipe(...steps: Point[][]): Promise<void> {
    const devtools = await this.#devtools;
    for (const [at, touchPoints] of steps.entries()) {
      const lands = touchPoints.length > (steps[at - 1]?.length ?? 0);
      await devtools.send('Input.dispatchTouchEvent', { type: lands ? 'touchStart' : 'touchMove', touchPoints });
    }
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await this.#user.settle();
  }
}
