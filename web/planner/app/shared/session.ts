import { computed, signal } from '@preact/signals';
import { type Actor, BasewrightError, type BatchResult, type Command, type Placement, type World } from 'basewright';
import { Replica } from 'basewright/net';
import type { ComponentType } from 'preact';
import { remembered } from '../../state/preferences.js';
import { rehearse } from '../../state/rehearsal.js';
import { joinLink } from '../../state/server.js';
import type { Ghost, Session, Sharing } from '../../state/session.js';
import { messageOf } from '../../state/text.js';
import { asPlayers, refusalOf } from './commands.js';
import { Link } from './link.js';
import { People } from './people.js';
import { StandIn } from './stand-in.js';
import { Unanswered } from './unanswered.js';

const GHOST_MS = 80;
const MOST_GHOSTS = 200;
const OFFLINE = 'Not connected to the server, so nothing can be changed just now.';
const UNCERTAIN = 'The connection dropped before the server answered. Check your last change once it is back.';
const CLOCK = 'The server keeps the clock of a shared world. Save a copy to try decay.';

export type Connectedness = 'connecting' | 'connected' | 'reconnecting' | 'denied';

/** A world that a server keeps. Edits show at once, and the server's answer has the last word. */
export class SharedSession implements Session {
  readonly state = signal<Connectedness>('connecting');
  /** Why the state is `denied`. */
  readonly denial = signal('');
  /** The connection is open, but the server has not answered for some seconds. */
  readonly isStalled = signal(false);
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
  readonly #unanswered = new Unanswered(this.replica.world);
  readonly #standIn = new StandIn(this.replica.world);
  /** The last edit that had to wait for true ids. An undo must not overtake it. */
  #held: Promise<unknown> = Promise.resolve();
  #ghost: readonly Placement[] = [];
  #ghostSent = '[]';
  #ghostTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(token: string, onClose: () => void) {
    this.credentials = { token, key: secretKey() };
    this.#onClose = onClose;
    this.#link = new Link(() => ({ ...this.credentials, name: this.name.peek() }), {
      notice: (message) => this.#receive(message),
      presence: (message) => this.people.hear(message),
      stalled: (isStalled) => (this.isStalled.value = isStalled),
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

  get sharing(): Sharing {
    const hidden = !this.replica.editor && 'the health and contents of other players’ pieces';
    const far = this.people.isPartial && 'everything outside the regions around the camera';
    const lacks = [far, hidden].filter(Boolean).join(', and ');
    return {
      link: joinLink(this.credentials.token),
      isDenied: this.state.value === 'denied',
      unseen: lacks ? `This page has only a part of the shared world. A copy leaves out ${lacks}.` : null,
    };
  }

  get canUndo(): boolean {
    return this.state.value === 'connected' && this.replica.canUndo;
  }

  get canRedo(): boolean {
    return this.state.value === 'connected' && this.replica.canRedo;
  }

  preview(commands: Command[]): BatchResult {
    if (commands.some((command) => 'advance' in command)) return { ok: false, reason: 'notAllowed', message: CLOCK };
    const { actor, world } = this;
    if (!actor) return world.preview(commands);
    const asked = this.#asAsked(commands);
    return refusalOf(asked, this.people.permitted.value) ?? world.preview(asked, actor, { untrusted: true });
  }

  rehearse<T>(trial: (world: World) => T): T {
    return rehearse(this.#standIn.world, trial);
  }

  submit(commands: Command[]): Promise<BatchResult> {
    const send = (known: Command[]): Promise<BatchResult> =>
      this.#ask(() => this.#unanswered.track(() => this.replica.run(this.#asAsked(known))));
    if (!this.#unanswered.areNamedBy(commands)) return send(commands);
    const known = this.#unanswered.withTrueIds(commands);
    this.#held = known;
    return known.then(send);
  }

  async undo(): Promise<boolean> {
    await this.#held;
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
    this.#standIn.free();
    this.world.free();
  }

  #asAsked(commands: Command[]): Command[] {
    return this.replica.editor ? commands : commands.flatMap((command) => asPlayers(command, this.world));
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
    this.isStalled.value = false;
    this.state.value = state;
  }
}

function wasTaken(result: BatchResult, participle: string): true {
  if (!result.ok) throw new Error(`That cannot be ${participle}. ${result.message}`);
  return true;
}

/** The server makes the player's id from this, so it never leaves the browser otherwise. */
function secretKey(): string {
  const key = remembered('key', '');
  key.value ||= Array.from(crypto.getRandomValues(new Uint32Array(5)), (part) => part.toString(36)).join('-');
  return key.peek();
}
