import { computed, signal } from '@preact/signals';
import type { Placement } from 'basewright';
import type { Person, RoomMessage } from 'basewright/server';

/** Apart from the green and red of one's own ghost, and dark enough for white initials. */
const COLORS = ['#7c4dde', '#c2610c', '#0b7fab', '#c2338b', '#3d5afe', '#8a6d00', '#00838f', '#8d5a44'];

export interface Companion extends Person {
  color: string;
  placements: readonly Placement[];
}

/** Who is in the shared world, as the server last told it. */
export class People {
  readonly #everybody = signal<readonly Companion[]>([]);
  readonly #seat = signal(0);
  readonly me = computed(() => this.#everybody.value.find(({ seat }) => seat === this.#seat.value));
  readonly others = computed(() => this.#everybody.value.filter(({ seat }) => seat !== this.#seat.value));
  /** Oneself first. */
  readonly all = computed(() => [...(this.me.value ? [this.me.value] : []), ...this.others.value]);
  /** Whether the server sends only the regions around the camera. */
  isPartial = false;
  /** The commands that the server takes from this user. Null for an editor. */
  readonly permitted = signal<readonly string[] | null>(null);

  hear(message: RoomMessage): void {
    if (message.type === 'welcome') {
      this.#seat.value = message.seat;
      this.isPartial = message.isPartial ?? false;
      this.permitted.value = message.permitted ?? null;
      this.#everybody.value = message.people.map(arrival);
    } else if (message.type === 'person') {
      const { seat, name } = message.person;
      if (!this.#change(seat, { name })) this.#everybody.value = [...this.#everybody.peek(), arrival(message.person)];
    } else if (message.type === 'left') {
      this.#everybody.value = this.#everybody.peek().filter(({ seat }) => seat !== message.seat);
    } else if (message.type === 'ghost') {
      this.#change(message.seat, { placements: message.placements });
    }
  }

  clear(): void {
    this.#everybody.value = [];
  }

  #change(seat: number, change: Partial<Companion>): boolean {
    const everybody = this.#everybody.peek();
    const index = everybody.findIndex((person) => person.seat === seat);
    if (index >= 0) this.#everybody.value = everybody.with(index, { ...everybody[index], ...change });
    return index >= 0;
  }
}

function arrival(person: Person): Companion {
  return { ...person, color: COLORS[(person.seat - 1) % COLORS.length], placements: [] };
}
