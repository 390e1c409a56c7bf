import { computed, signal } from '@preact/signals';
import { type Actor, BasewrightError, type BatchResult, type Command, type Placement, type World } from 'basewright';
import { Replica } from 'basewright/net';
import type { ComponentType } from 'preact';
import { remembered } from '../../state/preferences.js';
import type { Ghost, Session } from '../../state/session.js';
import { messageOf } from '../../state/text.js';
import { Link } from './link.js';
import { People } from './people.js';

const GHOST_MS = 80;
const MOST_GHOSTS = 200;
const OFFLINE = 'Not connected to the server, so nothing can be changed just now.';
const UNCERTAIN = 'The connection dropped before the server answered. Check your last change once it is back.';

export type Connectedness = 'connecting' | 'connected' | 'reconnecting' | 'denied';

/** A world that a server keeps. Edits show at once, and the server's answer has the last word. */
export class SharedSession implements Session {
  readonly state = signal<Connectedness>('connecting');
  /** Why the state is `denied`. */
  readonly denial = signal('');
  readonly name = remembered('name', '');
  readonly people = new People();
  readonly replica = new Replica((message) => this.#link.send(message), {
    predict: true,
    onStatus: (status) => {
      if (status === 'ready') this.state.value = 'connected';
    },
  });
  readonly ghosts = computed<readonly Ghost[]>(() =>
    this.people.others.value.map(({ seat, color, placements }) => ({
      name: String(seat),
      color,
      placements: placements.filter(({ item }) => this.world.catalog.get(item)),
    })),
  );
  Badge?: ComponentType;
  /** What the server wants to hear before it answers. */
  readonly credentials: { token: string; key: string };
  readonly #link: Link;
  readonly #onClose: () => void;
  #ghost: readonly Placement[] = [];
  #ghostSent = '[]';
  #ghostTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(token: string, onClose: () => void) {
    this.credentials = { token, key: secretKey() };
    this.#onClose = onClose;
    this.#link = new Link(() => ({ ...this.credentials, name: this.name.peek() }), {
      notice: (message) => this.#receive(message),
      presence: (message) => this.people.hear(message),
      dropped: () => this.#goOffline('reconnecting'),
      denied: (reason) => this.#deny(reason),
    });
  }

  get world(): World {
    return this.replica.world;
  }

  /** Whom previews are judged for. An editor is bound by no claims. */
  get actor(): Actor | undefined {
    return this.replica.editor ? undefined : (this.replica.actor ?? undefined);
  }

  get canUndo(): boolean {
    return this.state.value === 'connected' && this.replica.canUndo;
  }

  get canRedo(): boolean {
    return this.state.value === 'connected' && this.replica.canRedo;
  }

  submit(commands: Command[]): Promise<BatchResult> {
    const asked = this.replica.editor ? commands : commands.flatMap((command) => asPlayers(command, this.world));
    return this.#ask(() => this.replica.run(asked));
  }

  async undo(): Promise<boolean> {
    return this.canUndo && wasTaken(await this.#ask(() => this.replica.undo()), 'undone');
  }

  async redo(): Promise<boolean> {
    return this.canRedo && wasTaken(await this.#ask(() => this.replica.redo()), 'redone');
  }

  showGhost(placements: readonly Placement[]): void {
    this.#ghost = placements;
    this.#ghostTimer ??= setTimeout(() => {
      this.#ghostTimer = undefined;
      const shown = this.#ghost.slice(0, MOST_GHOSTS);
      const text = JSON.stringify(shown);
      if (text !== this.#ghostSent) this.#link.send({ type: 'ghost', placements: shown });
      this.#ghostSent = text;
    }, GHOST_MS);
  }

  rename(name: string): void {
    this.name.value = name;
    this.#link.send({ type: 'name', name });
  }

  close(): void {
    clearTimeout(this.#ghostTimer);
    this.#onClose();
    this.#link.close();
    this.replica.close();
    this.world.free();
  }

  async #ask(request: () => Promise<BatchResult>): Promise<BatchResult> {
    if (this.state.peek() !== 'connected') return { ok: false, reason: 'notAllowed', message: OFFLINE };
    const result = await request().catch((error: unknown) => {
      const isTooLarge = error instanceof BasewrightError && error.code === 'tooLarge';
      throw isTooLarge ? new Error('That is too much for one step in a shared world. Do it in parts.') : error;
    });
    return !result.ok && this.replica.status === 'closed' ? { ...result, message: UNCERTAIN } : result;
  }

  #receive(message: Uint8Array): void {
    try {
      this.replica.receive(message);
    } catch (error) {
      this.#link.close();
      this.#deny(`This page cannot follow the server: ${messageOf(error)}. Reload it.`);
    }
  }

  #deny(reason: string): void {
    this.denial.value = reason;
    this.#goOffline('denied');
  }

  #goOffline(state: Connectedness): void {
    this.#ghostSent = '[]';
    this.replica.close();
    this.people.clear();
    this.state.value = state;
  }
}

function wasTaken(result: BatchResult, participle: string): true {
  if (!result.ok) throw new Error(`That cannot be ${participle}. ${result.message}`);
  return true;
}

/** A player cannot delete, but can pick up: from the top down, so that nothing falls before its turn. */
function asPlayers(command: Command, world: World): Command[] {
  const ids = 'remove' in command ? [command.remove.id] : 'removeAll' in command ? command.removeAll.ids : null;
  if (!ids) return [command];
  const pieces = ids.flatMap((id) => world.get(id) ?? []);
  pieces.sort((a, b) => a.kind.localeCompare(b.kind) || b.position[1] - a.position[1]);
  return pieces.map(({ id }) => ({ salvage: { id } }));
}

/** The server makes the player's id from this, so it never leaves the browser otherwise. */
function secretKey(): string {
  const key = remembered('key', '');
  key.value ||= Array.from(crypto.getRandomValues(new Uint32Array(5)), (part) => part.toString(36)).join('-');
  return key.peek();
}
