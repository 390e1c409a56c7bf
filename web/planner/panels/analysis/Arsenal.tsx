import { signal } from '@preact/signals';
import { Catalog, type RaidOptions, type Weapon, type World } from 'basewright';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatNumber } from '../../state/text.js';
import { Button, Checkbox } from '../controls/controls.js';

/** A server's mods can have hundreds. Past this many there is a search. */
const MOST_LISTED = 20;

// These last from plan to plan: they are the raiders', not the base's.
const lacking = signal<ReadonlySet<string>>(new Set());
const prices = signal<ReadonlyMap<string, number>>(new Map());

/** A kit has no weapons, and is raided with the stock ones. */
function weaponsOf({ catalog }: World): Weapon[] {
  const own = catalog.weapons();
  return own.length > 0 ? own : Catalog.stock().weapons();
}

/** Of the world's weapons, those that the raiders have. If they have none of them, they get all. */
export function arsenalOf(world: World): Required<Pick<RaidOptions, 'weapons' | 'prices'>> {
  const all = weaponsOf(world).map(({ key }) => key);
  const had = all.filter((key) => !lacking.value.has(key));
  return {
    weapons: had.length > 0 ? had : all,
    prices: Object.fromEntries([...prices.value].filter(([key]) => all.includes(key))),
  };
}

/** The weapons that the raiders have, and what one use of each is worth. */
export function Arsenal({ world }: { world: World }): VNode {
  const [query, setQuery] = useState('');
  const all = weaponsOf(world);
  const had = new Set(arsenalOf(world).weapons);
  const found = all.filter(({ name }) => name.toLowerCase().includes(query));
  const haveOnly = (isHad: (key: string) => boolean): void => {
    lacking.value = new Set(all.map(({ key }) => key).filter((key) => !isHad(key)));
  };
  const isFound = (key: string): boolean => found.some((weapon) => weapon.key === key);
  return (
    <details class="arsenal">
      <summary>
        Weapons and prices <small>{had.size < all.length && `${had.size} of ${all.length}`}</small>
      </summary>
      <p class="muted">The price of one blast or shot, in any unit.</p>
      {all.length > MOST_LISTED && (
        <>
          <input
            type="search"
            aria-label="Search the weapons"
            placeholder={`Search ${formatNumber(all.length)} weapons`}
            onInput={({ currentTarget }) => setQuery(currentTarget.value.trim().toLowerCase())}
          />
          <div class="row">
            <Button disabled={had.size === all.length} onClick={() => haveOnly(() => true)}>
              All
            </Button>
            <Button disabled={!query || found.length === 0} onClick={() => haveOnly(isFound)}>
              Only those found
            </Button>
          </div>
        </>
      )}
      {found.slice(0, MOST_LISTED).map(({ key, name }) => (
        <div key={key} class="row">
          <Checkbox
            checked={had.has(key)}
            disabled={had.size === 1 && had.has(key)}
            onChange={(isOn) => haveOnly((other) => (other === key ? isOn : had.has(other)))}
          >
            {name}
          </Checkbox>
          <Price weapon={key} name={name} />
        </div>
      ))}
      {found.length > MOST_LISTED && (
        <p class="muted">Search for the other {formatNumber(found.length - MOST_LISTED)}.</p>
      )}
    </details>
  );
}

function Price({ weapon, name }: { weapon: string; name: string }): VNode {
  const price = prices.value.get(weapon) ?? 1;
  return (
    <input
      type="number"
      aria-label={`Price of ${name}`}
      min={0.001}
      max={1e9}
      step="any"
      defaultValue={price}
      onInput={({ currentTarget: { value, validity, valueAsNumber } }) => {
        if (value && validity.valid) prices.value = new Map(prices.value).set(weapon, valueAsNumber);
      }}
      onBlur={({ currentTarget }) => {
        currentTarget.valueAsNumber = price;
      }}
    />
  );
}
