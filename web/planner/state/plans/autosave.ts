import { type Signal, signal } from '@preact/signals';
import type { World } from 'basewright';
import type { PlanKit } from '../kit.js';
import type { Status } from '../status.js';
import { describeFailure, newId, type PlanInfo, writePlan } from './store.js';

export type SaveState = 'saved' | 'saving' | 'failed';

/** Keeps one open plan in the browser's store. Each edit is written at once, or with the next write if one is under way. */
export class Autosave {
  readonly info: Signal<PlanInfo>;
  readonly state = signal<SaveState>('saved');
  readonly #world: World;
  readonly #status: Status;
  readonly #subscriptions: (() => void)[];
  #kit: PlanKit | null;
  #storedKit: PlanKit | null;
  #time: number;
  #dirty = false;
  /** The world as it was last saved. A huge one takes too long to save again for each letter of a new name. */
  #blob: Uint8Array | null = null;
  #writing: Promise<void> = Promise.resolve();

  constructor(world: World, kit: PlanKit | null, info: PlanInfo, status: Status) {
    this.#kit = this.#storedKit = kit;
    this.info = signal(info);
    this.#world = world;
    this.#time = world.time;
    this.#status = status;
    this.#subscriptions = [world.on('changed', () => this.touch()), world.on('reconfigured', () => this.touch())];
    if (info.writes === 0) this.touch();
  }

  rename(name: string): void {
    this.info.value = { ...this.info.value, name };
    this.#saveSoon();
  }

  changeKit(kit: PlanKit): void {
    this.#kit = kit;
    this.#saveSoon();
  }

  /** Notes that the world has changed. */
  touch(): void {
    this.#blob = null;
    this.#time = this.#world.time;
    this.#saveSoon();
  }

  /** The world has no event for a clock that moves while no piece changes. */
  checkClock(): void {
    if (this.#world.time !== this.#time) this.touch();
  }

  /** Saves now. Resolves to whether everything is stored. */
  async flush(): Promise<boolean> {
    this.#writing = this.#writing.then(() => this.#write());
    await this.#writing;
    return this.state.peek() !== 'failed';
  }

  stop(): void {
    this.#dirty = false;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
  }

  #saveSoon(): void {
    this.#dirty = true;
    if (this.state.peek() === 'saved') this.state.value = 'saving';
    this.flush();
  }

  async #write(): Promise<void> {
    if (!this.#dirty) return;
    this.#dirty = false;
    try {
      const kit = this.#kit;
      const kitFiles = kit && { files: kit.files, isNew: kit !== this.#storedKit };
      this.#blob ??= this.#world.save();
      const blob = this.#blob;
      const pieces = this.#world.size;
      let stored = await writePlan({ ...this.info.peek(), pieces }, blob, kitFiles);
      while (!stored) stored = await writePlan({ ...this.#fork(), pieces }, blob, kitFiles);
      this.#storedKit = kit;
      // The user may have renamed the plan while it was being written.
      this.info.value = { ...stored, name: this.info.peek().name };
      this.state.value = this.#dirty ? 'saving' : 'saved';
    } catch (error) {
      this.#dirty = true;
      if (this.state.peek() !== 'failed') {
        this.#status.notify(`${describeFailure(error)} Download this plan, or delete others, to keep it.`, 'error');
      }
      this.state.value = 'failed';
    }
  }

  /** Carries on under a new id, leaving the other tab's version as it is. */
  #fork(): PlanInfo {
    const { name } = this.info.peek();
    this.info.value = { ...this.info.peek(), id: newId(), name: `${name} (copy)`, writes: 0 };
    this.#status.notify(`“${name}” was changed in another tab, so your edits here are kept as a copy.`);
    return this.info.peek();
  }
}
