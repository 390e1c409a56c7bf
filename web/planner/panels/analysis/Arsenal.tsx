import { signal } from '@preact/signals';
import { Catalog, type RaidOptions, type World } from 'basewright';
import type { VNode } from 'preact';
import { Checkbox } from '../controls/controls.js';

/** It lasts from plan to plan: it is the raiders', not the base's. */
export const arsenal = signal<Pick<RaidOptions, 'weapons' | 'prices'>>({});

/** The weapons that the raiders have, and what one use of each is worth. */
export function Arsenal({ world }: { world: World }): VNode {
  // A kit has no weapons, and is raided with the stock ones.
  const own = world.catalog.weapons();
  const all = own.length > 0 ? own : Catalog.stock().weapons();
  const { weapons = all.map(({ key }) => key), prices = {} } = arsenal.value;
  const toggle = (key: string, isOn: boolean): void => {
    arsenal.value = { prices, weapons: isOn ? [...weapons, key] : weapons.filter((other) => other !== key) };
  };
  return (
    <details class="arsenal">
      <summary>
        Weapons and prices <small>{weapons.length < all.length && `${weapons.length} of ${all.length}`}</small>
      </summary>
      <p class="muted">The price of one blast or shot, in any unit.</p>
      {all.map(({ key, name }) => (
        <div key={key} class="row">
          <Checkbox
            checked={weapons.includes(key)}
            disabled={weapons.length === 1 && weapons[0] === key}
            onChange={(isOn) => toggle(key, isOn)}
          >
            {name}
          </Checkbox>
          <input
            type="number"
            aria-label={`Price of ${name}`}
            min={0.001}
            max={1e9}
            step="any"
            defaultValue={prices[key] ?? 1}
            onInput={({ currentTarget: { value, validity, valueAsNumber } }) => {
              if (value && validity.valid) arsenal.value = { weapons, prices: { ...prices, [key]: valueAsNumber } };
            }}
            onBlur={({ currentTarget }) => {
              currentTarget.valueAsNumber = prices[key] ?? 1;
            }}
          />
        </div>
      ))}
    </details>
  );
}
