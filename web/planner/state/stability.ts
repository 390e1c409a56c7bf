import type { FullRules, Item, World } from 'basewright';
import type { PlannerContext } from './context.js';
import type { Module } from './module.js';
import { isStructure } from './roles.js';

type Stability = NonNullable<FullRules['stability']>;

/** What the weakest material loses over one storey upwards, and over one cell sideways. */
const LOSS = { vertical: 0.2, horizontal: 0.4 };

/** Turning stability off and on again brings back the same numbers. */
const lastUsed = new WeakMap<World, Stability>();

/** The numbers that the plan had, or its kit has. Otherwise they go by each material's health. */
export function stabilityFor({ world, kit, items, module }: PlannerContext): Stability {
  return lastUsed.get(world) ?? kit.value?.rules?.stability ?? byHealth(items.value, module.value);
}

export function setStability(planner: PlannerContext, isOn: boolean): void {
  const { world } = planner;
  const { rules } = world;
  if (rules.stability) lastUsed.set(world, rules.stability);
  world.setRules({ ...rules, stability: isOn ? stabilityFor(planner) : null });
}

function byHealth(items: readonly Item[], { edge, storey }: Module): Stability {
  const healths = new Map<string, number>();
  for (const { material, health } of items.filter(isStructure)) {
    if (material) healths.set(material, Math.max(health, healths.get(material) ?? 0));
  }
  const weakest = Math.min(...healths.values());
  const numbers = [...healths].map(([material, health]) => {
    const strength = Math.sqrt(health / weakest);
    const lossOver = (loss: number, metres: number): number => Math.min(1, loss / metres / strength);
    return [
      material,
      { max: 100, min: 10, vertical: lossOver(LOSS.vertical, storey), horizontal: lossOver(LOSS.horizontal, edge) },
    ];
  });
  return Object.fromEntries(numbers);
}
