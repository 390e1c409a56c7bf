import { itemColor } from 'basewright/three';
import { ChevronRight, Search, Trash2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Family, inMaterial, matches } from '../../state/items.js';
import type { Prefab } from '../../state/plans/store.js';
import { capitalize, count } from '../../state/text.js';
import { IconButton, Swatch } from '../controls/controls.js';
import { useOneStop } from '../controls/one-stop.js';
import { confirm } from '../controls/questions.js';
import { Thumbnail } from '../controls/Thumbnail.js';
import { useWorkbench } from '../workbench.js';

/** The groups of a building's shell start open, and all those of a small kit. */
const OPEN_GROUPS = 3;
/** Each result needs a thumbnail drawn. */
const MOST_RESULTS = 60;

export const materialColor = (material: string): string =>
  itemColor({ key: material, health: 1, construct: 'wall', material }).getStyle();

export function Palette(): VNode {
  const { toolbox, prefabs } = useWorkbench();
  const { hand } = toolbox;
  const palette = useOneStop();
  const [query, setQuery] = useState('');
  const families = [...hand.families.value.values()];
  const found = families.filter((family) => matches(family, query));
  const groups = [...new Set(families.map(({ group }) => group))];
  // Those of other kits wait for their own plans.
  const usable = prefabs.all.value.filter(({ placements }) => placements.some(({ item }) => hand.familyOf(item)));

  function onSearchKey({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (key === 'Enter' && found[0]) take(found[0]);
    if (key === 'Enter' || key === 'Escape') currentTarget.blur();
  }

  /** A material that is named in the search becomes the chosen one. */
  function take(family: Family): void {
    hand.chooseMaterial(materialFor(family));
    toolbox.build(family.key);
  }
  const materialFor = ({ items }: Family): string =>
    items.find(({ material }) => material && query.toLowerCase().includes(material))?.material ?? hand.material.value;

  const tiles = (shown: Family[]): VNode => (
    <div class="tiles">
      {shown.map((family) => {
        const item = inMaterial(family, materialFor(family));
        const held = toolbox.active.value.name === 'build' && hand.held.value === family.key;
        return (
          <button
            key={family.key}
            type="button"
            class="tile"
            title={item.name}
            aria-pressed={held}
            onClick={() => take(family)}
          >
            <Thumbnail item={item} />
            <span>{family.name}</span>
          </button>
        );
      })}
    </div>
  );

  return (
    <aside ref={palette} class="palette" aria-label="Palette">
      <label class="search">
        <Search size={15} aria-hidden />
        <input
          type="search"
          aria-label="Search the palette"
          placeholder="Search"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
          onKeyDown={onSearchKey}
        />
      </label>
      {hand.materials.value.length > 0 && (
        <fieldset class="materials" aria-label="Material">
          {hand.materials.value.map((material) => (
            <button
              key={material}
              type="button"
              aria-pressed={hand.material.value === material}
              onClick={() => hand.chooseMaterial(material)}
            >
              <Swatch color={materialColor(material)} />
              {capitalize(material)}
            </button>
          ))}
        </fieldset>
      )}
      <div class="scrolls" tabIndex={-1}>
        {query.trim() ? (
          <>
            {tiles(found.slice(0, MOST_RESULTS))}
            {found.length === 0 && <p class="muted">Nothing is called that.</p>}
            {found.length > MOST_RESULTS && <p class="muted">And {found.length - MOST_RESULTS} more. Keep typing.</p>}
          </>
        ) : (
          <>
            {usable.length > 0 && (
              <Group title="Prefabs" startsOpen>
                <PrefabList shown={usable} />
              </Group>
            )}
            {groups.map((group, index) => (
              <Group
                key={`${group} ${families.length}`}
                title={group}
                startsOpen={index < OPEN_GROUPS || families.length <= MOST_RESULTS}
              >
                {tiles(families.filter((family) => family.group === group))}
              </Group>
            ))}
          </>
        )}
      </div>
    </aside>
  );
}

function Group({
  title,
  startsOpen,
  children,
}: {
  title: string;
  startsOpen: boolean;
  children: ComponentChildren;
}): VNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight size={14} aria-hidden />
        {title}
      </summary>
      {open && children}
    </details>
  );
}

function PrefabList({ shown }: { shown: readonly Prefab[] }): VNode {
  const { toolbox, prefabs } = useWorkbench();
  async function remove(prefab: Prefab): Promise<void> {
    if (await confirm('Delete this prefab?', <p>“{prefab.name}” will be gone for good.</p>, 'Delete', 'danger'))
      await prefabs.remove(prefab);
  }
  return (
    <ul class="list">
      {shown.map((prefab) => (
        <li key={prefab.id}>
          <button type="button" onClick={() => toolbox.carry({ placements: prefab.placements })}>
            <strong>{prefab.name}</strong>
            <small>{count(prefab.placements.length, 'piece')}</small>
          </button>
          <IconButton icon={Trash2} label={`Delete ${prefab.name}`} onClick={() => remove(prefab)} />
        </li>
      ))}
    </ul>
  );
}
