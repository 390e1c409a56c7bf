/** What the player does to the world. Each deed is a request, which the server may refuse with a sentence. */
import { Owner, type Piece, type Result, type Snap, type Stack, type World } from 'basewright/core';
import { ARM } from '../shared/protocol.js';
import type { Session } from './session.js';
import type { Stage } from './stage.js';

const SHAPES = ['foundation', 'wall', 'doorway', 'door', 'pole', 'floor', 'stairs', 'roof_low', 'gable_low'];
/** For the keys 1 to 0. Null is the axe. */
export const HOTBAR = [null, ...SHAPES.map((shape) => `wood_${shape}`)];

export function priceOf(world: World, item: string): Stack[] {
  return Object.entries(world.catalog.get(item)?.recipe?.inputs ?? {}).map(([item, count]) => ({ item, count }));
}

type News = string | Promise<string>;

export class Hands {
  slot = 0;
  #turn = 0;
  readonly #session: Session;
  readonly #stage: Stage;
  readonly #world: World;

  constructor(session: Session, stage: Stage) {
    [this.#session, this.#stage, this.#world] = [session, stage, session.replica.world];
    // The server charges. With this, the ghost is red for the same reason.
    this.#world.condition(({ item }) => session.bag.affords(priceOf(this.#world, item)));
  }

  get item(): string | null {
    return HOTBAR[this.slot] ?? null;
  }

  /** Where the held item would go, how stable it would be, and whether it may. */
  snap(): Snap | null {
    const { aim } = this.#stage;
    // Lowered, so that one can step onto a first foundation.
    const options = { turn: this.#turn, lift: -0.65, by: this.#session.actorAt(aim) };
    return this.item ? this.#world.snap(this.item, aim, options) : null;
  }

  /** The piece in the crosshair, within arm's length. */
  target(): Piece | undefined {
    const id = this.#world.raycast(this.#stage.aim, ARM)?.id;
    return id ? this.#world.get(id) : undefined;
  }

  /** Does what a key stands for, and gives what to tell the player. */
  press(code: string): News {
    if (code.startsWith('Digit')) this.slot = (Number(code.at(-1)) + 9) % 10;
    if (code === 'KeyR') this.#turn += Math.PI / 2;
    if (code === 'Enter') return this.item ? this.#build() : this.#swing();
    const piece = this.target();
    return piece ? this.#handle(piece, code) : '';
  }

  #swing(): News {
    this.#stage.swingAxe();
    this.#session.send('swing', this.#stage.aim);
    return '';
  }

  #build(): News {
    const snapped = this.snap();
    if (!snapped) return '';
    if (!snapped.verdict.ok) return snapped.verdict.message;
    return report(this.#session.replica.place(snapped.placement), 'Built.');
  }

  #handle({ id, item, open, locked, position }: Piece, code: string): News {
    const { replica } = this.#session;
    switch (code) {
      case 'KeyE':
        return report(replica.use(id), open ? 'Shut.' : 'Opened.');
      case 'KeyL':
        return report(replica.setLocked(id, !locked), locked ? 'Unlocked.' : 'Locked.');
      case 'KeyG': {
        const names = this.#session.namesNear(position);
        return report(replica.setGuests(id, names.map(Owner.player)), `Guests: ${names.join(', ') || 'none'}.`);
      }
      case 'KeyU': {
        const better = this.#world.catalog.get(item)?.upgradesTo?.[0];
        return better ? report(replica.upgrade(id, better), 'Upgraded.') : 'That is as good as it gets.';
      }
      case 'KeyX':
        return report(replica.salvage(id), 'Taken down.');
      default:
        return '';
    }
  }
}

async function report(request: Promise<Result>, success: string): Promise<string> {
  const result = await request;
  return result.ok ? success : result.message;
}
