import type { Link, Owner, Piece } from 'basewright';
import type { VNode } from 'preact';
import { isGuessed, itemName } from '../../state/items.js';
import { groupId, groupName } from '../../state/level.js';
import { faultOfId, playerId, playerName } from '../../state/owners.js';
import { count, formatNumber, formatShare } from '../../state/text.js';
import { sameItems } from '../../tools/selection.js';
import { healthText } from '../../tools/wear.js';
import { Button, Facts, Field, Section } from '../controls/controls.js';
import { HealthBar } from '../controls/HealthBar.js';
import { lazy } from '../controls/lazy.js';
import { Thumbnail } from '../controls/Thumbnail.js';
import { useWorkbench } from '../workbench.js';

/** Enough to tell whether a selection has one owner, without reading all of a large one. */
const PIECES_COMPARED = 500;
const LINK_NAMES: Record<Link['kind'], string> = {
  corner: 'At its corners',
  edge: 'On its edges',
  slot: 'In its slots',
};

const PieceContents = lazy(async () => (await import('./Contents.js')).PieceContents);

export function Inspector(): VNode | null {
  const { planner, toolbox } = useWorkbench();
  const ids = planner.selection.value;
  const pieces = ids.slice(0, PIECES_COMPARED).flatMap((id) => planner.world.get(id) ?? []);
  const [first] = pieces;
  if (!first) return null;
  return (
    <Section title={ids.length > 1 ? `${count(ids.length, 'piece')} selected` : 'Selected piece'}>
      {ids.length === 1 && <PieceFacts piece={first} />}
      {ids.length === 1 && planner.level.value && <PieceContents piece={first} />}
      <Ownership pieces={pieces} />
      {ids.length === 1 && <Tags piece={first} />}
      <div class="row">
        <Button onClick={() => toolbox.selectWholeBases()}>Whole base</Button>
        <Button onClick={() => (planner.selection.value = sameItems(planner))}>Same item</Button>
      </div>
    </Section>
  );
}

function PieceFacts({ piece }: { piece: Piece }): VNode {
  const { planner } = useWorkbench();
  const { catalog } = planner.world;
  const item = catalog.get(piece.item);
  const links = planner.world.links(piece.id);
  const stability = planner.world.stability(piece.id);
  const linkRows = Object.entries(LINK_NAMES).map(([kind, name]) => {
    const others = new Set(links.filter((link) => link.kind === kind).flatMap((link) => link.pieces));
    others.delete(piece.id);
    const select = (
      <button type="button" class="link" onClick={() => (planner.selection.value = [...others])}>
        {count(others.size, 'piece')}
      </button>
    );
    return others.size > 0 && ([name, select] as const);
  });
  return (
    <>
      <div class="piece">
        <Thumbnail item={item} />
        <strong>{itemName(catalog, piece.item)}</strong>
        <small>{isGuessed(item) ? 'Its shape is a guess' : `Piece ${piece.id}`}</small>
      </div>
      {piece.healthPercent !== null && <HealthBar percent={piece.healthPercent} />}
      <Facts
        rows={[
          ['Health', healthText(piece)],
          stability !== null && ['Stability', formatShare(stability)],
          ['Position', piece.position.map((value) => value.toFixed(1)).join(', ')],
          [
            'Facing',
            piece.yaw === null ? 'Tilted' : `${formatNumber((Math.round((piece.yaw * 180) / Math.PI) + 360) % 360)}°`,
          ],
          ...linkRows,
        ]}
      />
    </>
  );
}

/** Changing one of the two fields leaves each piece's other as it is. */
function Ownership({ pieces }: { pieces: Piece[] }): VNode {
  const { planner } = useWorkbench();
  const give = (text: string, change: { owner: Owner | null } | { group: string | null }): unknown => {
    const fault = faultOfId(planner, text);
    if (fault) return planner.status.notify(fault, 'error');
    return planner.edit(
      planner.selection.value.map((id) => {
        const { owner = null, group = null } = planner.world.get(id) ?? {};
        return { setOwner: { id, owner, group, ...change } };
      }),
    );
  };
  const giveTo = (id: string): unknown => give(id, { owner: id ? { type: 'player', id } : null });
  const level = planner.level.value;
  const groups = [...new Set(pieces.flatMap(({ group }) => (group && groupName(level, group)) ?? []))];
  const share = (group: string): unknown => give(group, { group: group || null });
  return (
    <>
      <TextField
        label="Owner"
        empty={planner.hasKitItems.value ? 'Nobody' : 'Steam ID'}
        values={pieces.map(({ owner }) => playerName(owner?.id ?? ''))}
        onChange={(text) => giveTo(playerId(planner.world, text))}
      />
      <TextField
        label="Group"
        empty="None"
        values={pieces.map(({ group }) => group ?? '')}
        onChange={(text) => share(groupId(level, text))}
      />
      {groups.length > 0 && <Facts rows={[['Called', groups.join(', ')]]} />}
    </>
  );
}

function Tags({ piece }: { piece: Piece }): VNode {
  const { planner } = useWorkbench();
  const setTags = (text: string): unknown => {
    const tags = text.split(',').map((tag) => tag.trim());
    return planner.edit([{ setData: { id: piece.id, data: { tags: tags.filter(Boolean) } } }]);
  };
  return <TextField label="Tags" empty="loot, north" values={[piece.data.tags.join(', ')]} onChange={setTags} />;
}

interface TextFieldProps {
  label: string;
  empty: string;
  /** One for each piece. */
  values: string[];
  onChange(text: string): void;
}

function TextField({ label, empty, values, onChange }: TextFieldProps): VNode {
  const { selection } = useWorkbench().planner;
  const mixed = new Set(values).size > 1;
  const value = mixed ? '' : values[0];
  return (
    <Field label={label}>
      <input
        key={`${selection.value[0]} ${selection.value.length} ${value}`}
        defaultValue={value}
        placeholder={mixed ? 'Several' : empty}
        autocomplete="off"
        onChange={(event) => onChange(event.currentTarget.value.trim())}
      />
    </Field>
  );
}
