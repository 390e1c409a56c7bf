import { effect, signal } from '@preact/signals';
import { World } from 'basewright';
import { frameLargestBase } from '../framing.js';
import type { Planner } from '../planner.js';
import { remembered } from '../preferences.js';
import { HISTORY, LocalSession, type Session } from '../session.js';
import { Autosave } from './autosave.js';
import { deletePlan, listPlans, newId, type PlanInfo, readPlan } from './store.js';

export const LONGEST_NAME = 80;

/** Which plan is open. Whatever is opened becomes a plan of its own, so nothing is ever replaced. */
export class Library {
  /** Null while a shared world is open. */
  readonly autosave = signal<Autosave | null>(null);
  readonly #planner: Planner;
  readonly #askToAbandon: () => Promise<boolean>;
  /** Kept per tab, so that a reload brings back this tab's plan. */
  readonly #openId = remembered('openPlan', '', undefined, 'sessionStorage');

  /** `askToAbandon` is called before leaving a plan that could not be stored. */
  constructor(planner: Planner, askToAbandon: () => Promise<boolean>) {
    this.#planner = planner;
    this.#askToAbandon = askToAbandon;
    effect(() => {
      this.#openId.value = this.autosave.value?.info.value.id ?? this.#openId.peek();
    });
    document.addEventListener('visibilitychange', () => this.autosave.peek()?.flush());
    addEventListener('beforeunload', (event) => {
      const autosave = this.autosave.peek();
      if (autosave?.state.peek() === 'failed') event.preventDefault();
      else autosave?.flush();
    });
  }

  get name(): string {
    return this.autosave.value?.info.value.name ?? 'Shared world';
  }

  /** Opens the plan that this tab, or else any tab, had last. False if there is none. */
  async resume(): Promise<boolean> {
    const plans = await listPlans().catch(() => []);
    const plan = plans.find(({ id }) => id === this.#openId.peek()) ?? plans[0];
    return plan !== undefined && (await this.open(plan));
  }

  async open({ id, name }: PlanInfo): Promise<boolean> {
    if (!(await this.#mayLeave())) return false;
    const opened = await this.#planner.status.work(`Opening ${name}`, async () => {
      const { info, blob } = await readPlan(id);
      this.#show(World.load(blob, { history: HISTORY }), info);
      return true;
    });
    return opened ?? false;
  }

  /** Makes a new plan of the world, which it then owns. False if the user chose to stay with the open one. */
  async adopt(world: World, name: string): Promise<boolean> {
    if (!(await this.#mayLeave())) {
      world.free();
      return false;
    }
    this.#show(world, { id: newId(), name: await unusedName(name), pieces: world.size, savedAt: 0, writes: 0 });
    return true;
  }

  create(): Promise<boolean> {
    return this.adopt(new World({ history: HISTORY }), 'New plan');
  }

  /** Shows a world that is kept somewhere else. */
  async join(session: Session): Promise<boolean> {
    if (!(await this.#mayLeave())) return false;
    this.#attach(session, null);
    return true;
  }

  async remove(id: string): Promise<void> {
    const autosave = this.autosave.peek();
    const wasOpen = autosave?.info.peek().id === id;
    if (wasOpen) {
      autosave.stop();
      await autosave.flush();
      this.autosave.value = null;
    }
    await deletePlan(id);
    if (wasOpen && !(await this.resume())) await this.create();
    // There may be room now for a plan that could not be saved.
    await this.autosave.peek()?.flush();
  }

  async #mayLeave(): Promise<boolean> {
    const autosave = this.autosave.peek();
    return !autosave || (await autosave.flush()) || this.#askToAbandon();
  }

  #show(world: World, info: PlanInfo): void {
    this.#attach(new LocalSession(world), new Autosave(world, info, this.#planner.status));
  }

  #attach(session: Session, autosave: Autosave | null): void {
    this.autosave.peek()?.stop();
    this.autosave.value = autosave;
    this.#planner.attach(session);
    frameLargestBase(this.#planner);
  }
}

/** "Fort", or "Fort 2" if that is taken. */
async function unusedName(wanted: string): Promise<string> {
  const stem = wanted.slice(0, LONGEST_NAME);
  const taken = new Set((await listPlans().catch(() => [])).map(({ name }) => name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return name;
}
