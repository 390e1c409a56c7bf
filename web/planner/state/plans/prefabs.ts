import { signal } from '@preact/signals';
import type { Placement } from 'basewright';
import type { Status } from '../status.js';
import { deletePrefab, describeFailure, listPrefabs, newId, type Prefab, writePrefab } from './store.js';

/** Groups of pieces that the user keeps for use in any plan. */
export class Prefabs {
  readonly all = signal<readonly Prefab[]>([]);
  readonly #status: Status;

  constructor(status: Status) {
    this.#status = status;
    // An unusable store is reported by the autosave.
    this.#read().catch(() => {});
  }

  keep(name: string, placements: Placement[]): Promise<void> {
    return this.#change(writePrefab({ id: newId(), name, placements }), `“${name}” is in the palette now.`);
  }

  remove({ id, name }: Prefab): Promise<void> {
    return this.#change(deletePrefab(id), `Deleted “${name}”.`);
  }

  async #change(write: Promise<void>, done: string): Promise<void> {
    try {
      await write;
      await this.#read();
      this.#status.notify(done);
    } catch (error) {
      this.#status.notify(describeFailure(error), 'error');
    }
  }

  async #read(): Promise<void> {
    this.all.value = await listPrefabs();
  }
}
