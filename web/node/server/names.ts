import { existsSync, readFileSync } from 'node:fs';
import { messageOf } from '../error.js';
import { replaceFile } from '../storage/files.js';
import { cleanName } from './presence.js';

/** Past this many, those who have been away longest are forgotten. */
const MOST_NAMES = 5000;

/** What players call themselves, kept in a file, so that pieces show their owner's name while the owner is away. */
export class Names {
  readonly #path: string;
  readonly #log: (line: string) => void;
  readonly #byId = new Map<string, string>();
  #isDirty = false;

  /** The world is whole without its names, so a fault here is only logged. */
  constructor(path: string, log: (line: string) => void) {
    [this.#path, this.#log] = [path, log];
    try {
      const kept: [string, string][] = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : [];
      for (const [id, name] of kept) this.#byId.set(id, cleanName(name));
    } catch (error) {
      log(`The players' names in ${path} cannot be read: ${messageOf(error)}`);
    }
  }

  /** A list of `[id, name]`. */
  get json(): string {
    return JSON.stringify([...this.#byId]);
  }

  note(id: string, name: string): void {
    this.#isDirty ||= this.#byId.get(id) !== name;
    this.#byId.delete(id);
    this.#byId.set(id, name);
    const [oldest] = this.#byId.keys();
    if (oldest !== undefined && this.#byId.size > MOST_NAMES) this.#byId.delete(oldest);
  }

  save(): void {
    if (!this.#isDirty) return;
    this.#isDirty = false;
    try {
      replaceFile(this.#path, Buffer.from(this.json));
    } catch (error) {
      this.#log(`The players' names cannot be saved: ${messageOf(error)}`);
    }
  }
}
