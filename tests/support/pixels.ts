import type { BrowserContext, Page } from 'playwright-core';

declare global {
  var wantsPixels: boolean | undefined;
}

/**
 * Filling pixels in software would take most of a test's time, so the pages skip that last step of each frame.
 * All else runs as ever: shaders are compiled, and buffers and textures uploaded.
 */
export async function skipPixels(pages: BrowserContext | Page): Promise<void> {
  await pages.addInitScript(drawOnlyIfWanted);
}

/** Runs in a page, before its own scripts. */
export function drawOnlyIfWanted(): void {
  const gl = WebGL2RenderingContext.prototype;
  const draws = ['clear', 'drawArrays', 'drawArraysInstanced', 'drawElements', 'drawElementsInstanced'] as const;
  for (const name of draws) {
    const draw = gl[name];
    gl[name] = function (this: WebGL2RenderingContext, ...args: unknown[]) {
      if (globalThis.wantsPixels) Reflect.apply(draw, this, args);
    };
  }
}

/** The frames that the page draws meanwhile get their pixels. */
export async function withPixels<T>(
  page: { evaluate(script: string): Promise<unknown> },
  look: () => Promise<T>,
): Promise<T> {
  await page.evaluate('globalThis.wantsPixels = true');
  const seen = await look();
  await page.evaluate('globalThis.wantsPixels = false');
  return seen;
}
