import { batch, computed, effect, signal } from '@preact/signals';
import type { Placement } from 'basewright';
import { QUARTER_TURN, yawOf } from '../state/geometry.js';
import type { Original } from '../state/level.js';
import type { Planner } from '../state/planner.js';
import type { Notice } from '../state/status.js';
import { count, messageOf } from '../state/text.js';
import { buildable } from './blueprint.js';
import { BuildTool } from './build.js';
import { Hand } from './hand.js';
import { doorTool, eyedropper, measureTool, selectTool } from './pointing.js';
import { removeSelection, selectedPlacements, wholeBases } from './selection.js';
import { type Load, StampTool } from './stamp.js';
import type { Aim, Pointer, Proposal, Tool } from './tool.js';
import { damageTool, detonateTool, removeTool, repairTool, salvageTool, WearSettings } from './wear.js';

const WHAT_DECAYS = 'Only pieces that have an owner decay.';

const TOOLS = {
  select: ({ planner }) => selectTool(planner, false),
  box: ({ planner }) => selectTool(planner, true),
  build: ({ planner, hand }) => new BuildTool(planner, hand),
  eyedropper: (toolbox) =>
    eyedropper(toolbox.planner, (item) => {
      toolbox.hand.take(item);
      toolbox.use('build');
    }),
  remove: ({ planner }) => removeTool(planner),
  measure: ({ planner }) => measureTool(planner),
  use: ({ planner }) => doorTool(planner),
  damage: ({ planner, wear }) => damageTool(planner, wear),
  repair: ({ planner, wear }) => repairTool(planner, wear),
  salvage: ({ planner }) => salvageTool(planner),
  detonate: ({ planner, wear }) => detonateTool(planner, wear),
  time: ({ planner }) => ({ ...selectTool(planner, false), hint: { mouse: WHAT_DECAYS, touch: WHAT_DECAYS } }),
} satisfies Record<string, (toolbox: Toolbox) => Tool>;

export type ToolName = keyof typeof TOOLS;

/** An edit that a button shows before it is pressed, or that waits for a yes. */
export interface Offer {
  propose(): Proposal;
  needsAnswer?: boolean;
  /** The button that has been tapped once. A finger cannot hover, so it takes a second tap to act. */
  tapped?: string;
}

/** The tool in use, and the proposal that it makes for the pointer as it stands. */
export class Toolbox {
  readonly planner: Planner;
  readonly hand: Hand;
  readonly wear = new WearSettings();
  readonly active = signal<{ name: ToolName | 'stamp'; tool: Tool }>({
    name: 'select',
    tool: { hint: { mouse: '', touch: '' }, propose: () => ({}) },
  });
  readonly pointer = signal<Pointer | null>(null);
  /** Set while the pointer is dragged for the tool. */
  readonly drag = signal<Proposal['drag'] | null>(null);
  readonly offer = signal<Offer | null>(null);
  /** It outlives the open plan, so that a base can be pasted into another. */
  readonly clipboard = signal<Load>({ placements: [] });
  /** Set while the latest copy is from a server's save. */
  readonly original = signal<Original | null>(null);
  #isOriginalOpen = false;
  #lastRefusal: Notice | undefined;

  readonly aim = computed((): Aim | null => {
    const pointer = this.pointer.value;
    return pointer && { ...pointer, hit: this.planner.world.raycast(pointer.ray) };
  });

  readonly proposal = computed((): Proposal => {
    if (this.offer.value) return guarded(this.offer.value.propose);
    const aim = this.aim.value;
    return aim ? guarded(() => this.drag.value?.(aim) ?? this.active.value.tool.propose(aim)) : {};
  });

  constructor(planner: Planner) {
    this.planner = planner;
    this.hand = new Hand(planner.items);
    planner.session.subscribe(() => {
      this.#isOriginalOpen = false;
      this.use('select');
    });
    planner.selection.subscribe(() => {
      this.offer.value = null;
    });
    effect(() => planner.session.value.showGhost?.(this.proposal.value.ghosts ?? []));
  }

  use(name: ToolName): void {
    this.#activate(name, TOOLS[name](this));
    if (name !== 'select' && name !== 'box') this.planner.selection.value = [];
  }

  /** Takes a shape from the palette or the hotbar. */
  build(family: string): void {
    batch(() => {
      this.hand.family.value = family;
      this.use('build');
    });
  }

  /** Carries out a proposal, or says why it cannot be and returns false. */
  perform(propose: () => Proposal): boolean {
    const { act, problem, advice } = guarded(propose);
    batch(() => {
      this.drag.value = null;
      if (this.offer.value?.needsAnswer) this.offer.value = null;
    });
    const { status } = this.planner;
    if (this.#lastRefusal) status.dismiss(this.#lastRefusal);
    if (act) act();
    else if (problem) this.#lastRefusal = status.notify(problem, 'error');
    else if (advice) this.#lastRefusal = status.notify(advice);
    return act !== undefined;
  }

  /** Steps back: out of a drag or a question, then out of the tool, then out of the selection. */
  cancel(): void {
    if (this.drag.value) this.drag.value = () => ({});
    else if (this.offer.value?.needsAnswer) this.offer.value = null;
    else if (this.active.value.name !== 'select') this.use('select');
    else this.planner.selection.value = [];
  }

  /** Turns what is held to its next orientation. A quarter turn may not be enough for a wall or a triangle. */
  turnHeld(): void {
    const yaw = (): number => {
      const { ghosts, refused } = this.proposal.value;
      return yawOf(ghosts?.[0] ?? refused?.[0] ?? { yaw: this.hand.turn.value });
    };
    const before = yaw();
    for (let tries = 0; tries < 3 && yaw() === before; tries++) this.hand.turn.value += QUARTER_TURN;
  }

  selectWholeBases(): void {
    this.planner.selection.value = wholeBases(this.planner);
  }

  /** Asks first if other pieces would fall. */
  removeSelected(): void {
    if (this.planner.selection.value.length === 0) return;
    const propose = (): Proposal => removeSelection(this.planner);
    const othersFall = (guarded(propose).warning?.length ?? 0) > this.planner.selection.value.length;
    if (othersFall && !this.offer.value?.needsAnswer) this.offer.value = { propose, needsAnswer: true };
    else this.perform(propose);
  }

  /** False if the selection could not be copied. */
  copy(): boolean {
    return this.withSelected((placements) => {
      this.keepOriginal();
      this.clipboard.value = { placements };
      this.planner.status.notify(`Copied ${count(placements.length, 'piece')}.`);
    });
  }

  /** Copies the selection of a server's save for another save, with all that its pieces hold. */
  keepOriginal(): void {
    const { world, level, selection } = this.planner;
    const previous = this.original.value;
    this.original.value = level.value && { world: world.fork(), ids: selection.value };
    previous?.world.free();
    this.clipboard.value = { placements: [] };
    this.#isOriginalOpen = true;
  }

  /** Whether a paste should bring the original pieces, and not build new ones like them. */
  get pastesOriginal(): boolean {
    if (!this.planner.level.value || !this.original.value) return false;
    return !this.#isOriginalOpen || this.clipboard.value.placements.length === 0;
  }

  /** Unlike a copy, what is cut is still its owners'. */
  cut(): void {
    if (!this.copy()) return;
    const { world, selection } = this.planner;
    const owners = selection.value.flatMap((id) => world.get(id) ?? []).map(({ owner, group }) => ({ owner, group }));
    if (owners.some(({ owner, group }) => owner || group)) this.clipboard.value = { ...this.clipboard.value, owners };
    this.removeSelected();
  }

  move(): void {
    this.withSelected((placements) => this.carry({ placements, moving: this.planner.selection.value }));
  }

  paste(): void {
    if (this.clipboard.value.placements.length > 0) this.carry(this.clipboard.value);
    else if (this.original.value) this.planner.status.notify('What you copied goes only into a server’s save.');
    else this.planner.status.notify('Select some pieces and copy them first.');
  }

  /** Puts a group of pieces under the pointer. */
  carry(load: Load): void {
    const { world, status } = this.planner;
    const placements = load.moving ? load.placements : buildable(world, load.placements);
    const unknown = load.placements.length - placements.length;
    if (unknown > 0) status.notify(`Left out ${count(unknown, 'piece')} of items that this plan does not know.`);
    if (placements.length === 0) return;
    // A player owns whatever it places.
    const kept = new Set(placements);
    const owners = this.planner.session.value.actor
      ? undefined
      : load.owners?.filter((_, at) => kept.has(load.placements[at]));
    batch(() => {
      this.hand.turn.value = 0;
      this.hand.mirrored.value = false;
      this.#activate(
        'stamp',
        new StampTool(this.planner, this.hand, { ...load, placements, owners }, () => this.use('select')),
      );
    });
  }

  /** Hands over the selection as placements, or says why it can't and returns false. */
  withSelected(use: (placements: Placement[]) => void): boolean {
    return this.perform(() => {
      const placements = selectedPlacements(this.planner);
      return placements.length > 0 ? { act: () => use(placements) } : { problem: 'Select some pieces first.' };
    });
  }

  #activate(name: ToolName | 'stamp', tool: Tool): void {
    batch(() => {
      this.active.value = { name, tool };
      this.drag.value = null;
      this.offer.value = null;
    });
  }
}

/** The core throws on what it cannot take, such as an unknown item. To the user that is one more reason. */
function guarded(propose: () => Proposal): Proposal {
  try {
    return propose();
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
