import { readFileSync } from 'node:fs';
import type { Piece, Vec3 } from 'basewright';
import type { Locator, Page } from 'playwright-core';
import type { Workbench } from '../../../web/planner/panels/workbench.js';
import { resultPath } from '../../support/paths.js';
import { withPixels } from '../../support/pixels.js';

export const TAKES_SCREENSHOTS = Boolean(process.env.SHARP);

/** Works the planner as a user does, with real pointer and key input. Script in the page is used only to look. */
export class Driver {
  readonly page: Page;
  /** Clicks, drags and key presses so far. */
  gestures = 0;

  constructor(page: Page) {
    this.page = page;
  }

  /** Runs a function of the app in the page. */
  async read<T, A = undefined>(reader: (app: Workbench, argument: A) => T, argument?: A): Promise<Awaited<T>> {
    return await this.page.evaluate(`(${reader})(globalThis.basewright, ${JSON.stringify(argument)})`);
  }

  /** Waits until no work is under way and the picture is up to date. */
  async settle(): Promise<void> {
    await this.page.waitForFunction(() => {
      const app = globalThis.basewright;
      return app && !app.planner.status.progress.value && (app.stage?.idle ?? true);
    });
  }

  async saved(): Promise<void> {
    await this.page.locator('.save-state.saved').waitFor();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.settle();
  }

  button(name: string | RegExp, within: string = 'body'): Locator {
    return this.page.locator(within).getByRole('button', { name, exact: true }).first();
  }

  async press(name: string | RegExp, within?: string): Promise<void> {
    await this.#gesture(() => this.button(name, within).click());
  }

  async keys(...chords: string[]): Promise<void> {
    for (const chord of chords) await this.#gesture(() => this.page.keyboard.press(chord));
  }

  /** Types into the field with that label, and leaves it. */
  async fill(label: string, text: string): Promise<void> {
    const field = this.page.getByLabel(label, { exact: true });
    await field.fill(text);
    await this.#gesture(() => field.blur());
  }

  async screen(point: Vec3): Promise<{ x: number; y: number }> {
    await this.settle();
    const place = await this.read(({ stage }, at) => stage?.project(at), point);
    if (!place) throw new Error('There is no 3D view.');
    return place;
  }

  async hover(point: Vec3): Promise<void> {
    const { x, y } = await this.screen(point);
    await this.page.mouse.move(x, y);
  }

  async click(point: Vec3, clickCount = 1): Promise<void> {
    const { x, y } = await this.screen(point);
    await this.#gesture(() => this.page.mouse.click(x, y, { clickCount }));
  }

  /** `meanwhile` runs before the button is let go. */
  async drag(from: Vec3, to: Vec3, meanwhile?: () => Promise<unknown>): Promise<void> {
    await this.hover(from);
    await this.page.mouse.down();
    await this.hover(to);
    await meanwhile?.();
    await this.#gesture(() => this.page.mouse.up());
  }

  /** Drags files or folders from the disk onto the page. */
  async drop(...files: string[]): Promise<void> {
    const devtools = await this.page.context().newCDPSession(this.page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', {
        type,
        x: 600,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await devtools.detach();
  }

  /** Presses a button that opens the file chooser, and picks these files. */
  async choose(button: string | RegExp, ...files: string[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button(button).click()]);
    await chooser.setFiles(files);
  }

  /** Presses a button and returns what it downloads. */
  async download(button: string | RegExp, within?: string): Promise<{ name: string; bytes: Uint8Array }> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.button(button, within).click()]);
    return { name: file.suggestedFilename(), bytes: new Uint8Array(readFileSync(await file.path())) };
  }

  /** Waits until a plan of this name is open. */
  async opened(name: string): Promise<void> {
    await this.page.waitForFunction((wanted) => globalThis.basewright?.library.name === wanted, name);
    await this.settle();
  }

  pieces(): Promise<Piece[]> {
    return this.read(({ planner }) => [...planner.world.pieces()]);
  }

  size(): Promise<number> {
    return this.read(({ planner }) => planner.world.size);
  }

  digest(): Promise<string> {
    return this.read(({ planner }) => planner.world.digest());
  }

  selection(): Promise<readonly number[]> {
    return this.read(({ planner }) => planner.selection.value);
  }

  /** How many there are of each item. */
  async tally(): Promise<Record<string, number>> {
    const counts: Record<string, number> = {};
    for (const { item } of await this.pieces()) counts[item] = (counts[item] ?? 0) + 1;
    return counts;
  }

  /** The names on the palette's tiles, for each of its groups. */
  groups(): Promise<Record<string, string[]>> {
    return this.page
      .locator('.palette details')
      .evaluateAll((groups) =>
        Object.fromEntries(
          groups.map((group) => [
            group.querySelector('summary')?.textContent,
            Array.from(group.querySelectorAll('.tile'), ({ textContent }) => textContent),
          ]),
        ),
      );
  }

  /** How many pieces the preview shows in each way. */
  preview(): Promise<{ ghosts: number; refused: number; warning: number }> {
    return this.read(({ toolbox }) => {
      const { ghosts = [], refused = [], warning = [] } = toolbox.proposal.value;
      return { ghosts: ghosts.length, refused: refused.length, warning: warning.length };
    });
  }

  /** The label beside the pointer. */
  note(): Promise<string> {
    return this.page.locator('.pointer-note').innerText();
  }

  /** Every notice since the page was loaded, a line each. On a busy machine one may pass between two looks. */
  notices(): Promise<string> {
    return this.page.evaluate(() => [...Reflect.get(globalThis, 'noticesShown')].join('\n'));
  }

  async dialog(): Promise<string> {
    return (await this.page.getByRole('dialog').allInnerTexts()).join();
  }

  /** The link in the Share dialog. By its exact name, since other labels hold the word too. */
  link(): Promise<string> {
    return this.page.getByLabel('Link', { exact: true }).inputValue();
  }

  /** Like `read`, for a reader that looks at the picture. */
  look<T>(reader: (app: Workbench) => T): Promise<Awaited<T>> {
    return withPixels(this.page, () => this.read(reader));
  }

  /** Into test-results/planner/, for a look, if `SHARP` is set. */
  async screenshot(name: string): Promise<void> {
    await this.page.waitForFunction(() => globalThis.basewright?.stage?.idle ?? true);
    if (TAKES_SCREENSHOTS) await this.page.screenshot({ path: resultPath('planner', `${name}.png`) });
  }

  async #gesture(input: () => Promise<void>): Promise<void> {
    this.gestures++;
    await input();
  }
}
