import { batch, computed, effect, signal } from '@preact/signals';
import { type NamedFile, World } from 'basewright';
import { frameLargestBase } from '../framing.js';
import { type OpenedKit, openKit, type PlanKit } from '../kit.js';
import { bareLevel, type Level } from '../level.js';
import type { Planner } from '../planner.js';
import { remembered } from '../preferences.js';
import { HISTORY, LocalSession, type Session } from '../session.js';
import { messageOf } from '../text.js';
import { Autosave } from './autosave.js';
import {
  askToPersist,
  deletePlan,
  describeFailure,
  listPlans,
  newId,
  type PlanInfo,
  readPlan,
  writeLevel,
  writePlan,
} from './store.js';

export const LONGEST_NAME = 80;

/** Which plan is open. Whatever is opened becomes a plan of its own, so nothing is ever replaced. */
export class Library {
  /** Null while a shared world is open. */
  readonly autosave = signal<Autosave | null>(null);
  readonly #planner: Planner;
  readonly #askToAbandon: () => Promise<boolean>;
  /** Kept per tab, so that a reload brings back this tab's plan. */
  readonly #openId = remembered('openPlan', '', undefined, 'sessionStorage');
  #stored: { id: string; level?: Level } | undefined;

  /** `askToAbandon` is called before leaving a shared world, or a plan that could not be stored. */
  constructor(planner: Planner, askToAbandon: () => Promise<boolean>) {
    this.#planner = planner;
    this.#askToAbandon = askToAbandon;
    effect(() => {
      this.#openId.value = this.autosave.value?.info.value.id ?? this.#openId.peek();
    });
    effect(() => this.#storeLevel(this.autosave.value?.info.value.id, planner.level.value));
    // Some browsers put the question to the user, so it waits until there is work to lose.
    const hasEdits = computed(() => this.autosave.value !== null && planner.history.canUndo);
    hasEdits.subscribe((isSo) => isSo && askToPersist());
    planner.time.subscribe(() => this.autosave.peek()?.checkClock());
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

  /** For a file or a link. What is taken from a shared world must not pass for that world. */
  get nameOfCopy(): string {
    return this.autosave.value ? this.name : 'Copy of a shared world';
  }

  /** Whether this tab has had a plan of its own open. */
  get hasHadPlan(): boolean {
    return this.#openId.peek() !== '';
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
      const { info, blob, kit, level } = await readPlan(id);
      const opened = kit ? await this.#reopenKit(kit) : null;
      const world = World.load(blob, { history: HISTORY });
      this.#stored = { id, level };
      this.#show(world, opened, level ?? bareLevel(world), info);
      return true;
    });
    return opened ?? false;
  }

  /** Makes a new plan of the world, which it then owns. False if the user chose to stay with the open one. */
  async adopt(world: World, name: string, kit: PlanKit | null = null, level = bareLevel(world)): Promise<boolean> {
    if (!(await this.#mayLeave())) {
      world.free();
      return false;
    }
    this.#show(world, kit, level, {
      id: newId(),
      name: await unusedName(name),
      pieces: world.size,
      savedAt: 0,
      writes: 0,
    });
    return true;
  }

  /** An empty plan, of the kit's pieces or else of the stock ones. */
  create(kit?: OpenedKit): Promise<boolean> {
    const world = new World({ history: HISTORY, catalog: kit?.catalog, rules: kit?.rules });
    return this.adopt(world, kit ? `${kit.name} plan` : 'New plan', kit);
  }

  /** Gives the open plan the kit's items and models. Its pieces and its rules stay. */
  changeKit(kit: OpenedKit): void {
    batch(() => {
      this.#planner.world.setCatalog(kit.catalog);
      this.#planner.kit.value = kit;
    });
    this.autosave.peek()?.changeKit(kit);
  }

  /** Shows a world that is kept somewhere else. */
  async join(session: Session): Promise<boolean> {
    if (this.autosave.peek() && !(await this.#mayLeave())) return false;
    this.#attach(session, null, null, null);
    return true;
  }

  /** Stores a copy of the plan beside it. */
  async duplicate({ id }: PlanInfo): Promise<void> {
    await this.autosave.peek()?.flush();
    const { info, blob, kit, level } = await readPlan(id);
    const copy = { ...info, id: newId(), name: await unusedName(`${info.name} (copy)`), writes: 0 };
    try {
      await writePlan(copy, blob, kit ? { files: kit, isNew: true } : null);
      if (level) await writeLevel(copy.id, level);
    } catch (error) {
      throw new Error(describeFailure(error));
    }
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
    const { sharing } = this.#planner.session.peek();
    if (sharing) return sharing.isDenied || this.#askToAbandon();
    const autosave = this.autosave.peek();
    return !autosave || (await autosave.flush()) || this.#askToAbandon();
  }

  /** The plan is whole without its models, so it opens in any case. */
  #reopenKit(files: NamedFile[]): Promise<PlanKit> {
    return openKit(files).catch((error: unknown) => {
      this.#planner.status.notify(`This plan’s models cannot be shown. ${messageOf(error)}`, 'error');
      return { files, looks: {} };
    });
  }

  #storeLevel(id: string | undefined, level: Level | null): void {
    if (!id || !level || (id === this.#stored?.id && level === this.#stored.level)) return;
    this.#stored = { id, level };
    writeLevel(id, level).catch((error: unknown) => {
      this.#planner.status.notify(`${describeFailure(error)} The map, groups and vehicles are not kept.`, 'error');
    });
  }

  #show(world: World, kit: PlanKit | null, level: Level | null, info: PlanInfo): void {
    this.#attach(new LocalSession(world), kit, level, new Autosave(world, kit, info, this.#planner.status));
  }

  #attach(session: Session, kit: PlanKit | null, level: Level | null, autosave: Autosave | null): void {
    this.autosave.peek()?.stop();
    // Meanwhile there is none, so that neither plan is stored with the other's level.
    this.autosave.value = null;
    this.#planner.attach(session, kit, level);
    this.autosave.value = autosave;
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
