import { type Found, type Match, searchWorld } from 'basewright';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, formatNumber } from '../../state/text.js';
import { useXray } from '../analysis/hooks.js';
import { COLORS, Outcome, Row } from '../analysis/parts.js';
import { Button, Section, Segmented } from '../controls/controls.js';
import { ProblemList } from '../files/ReportDialog.js';
import { PieceContents } from '../side/Contents.js';
import { useWorkbench } from '../workbench.js';
import { keptForPlan, useCoats, useTrial, visit } from './hooks.js';
import { dotted, Entry, Input, LongList, placeText, stashText, whose } from './parts.js';
import { usePin } from './pin.js';

type Kind = 'item' | 'text';

const KINDS = [
  ['item', 'An item'],
  ['text', 'Words on signs'],
] as const;

export const useSearch = keptForPlan<{ kind: Kind; words: string }>({ kind: 'item', words: '' });

export function Find(): VNode {
  const { planner } = useWorkbench();
  const search = useSearch();
  const { kind, words } = search.value;
  const question = words.trim() ? { [kind]: words.trim(), vehicles: planner.level.value?.vehicles } : null;
  const trial = useTrial(question, searchWorld);
  useXray();
  useCoats(trial.answer, ({ matches }) => [[COLORS.warning, 'Found', matches.flatMap(({ thing }) => thing.id ?? [])]]);
  return (
    <Section title="Find">
      <Segmented
        label="Search for"
        options={KINDS}
        value={kind}
        onChange={(kind) => (search.value = { kind, words })}
      />
      <Input
        label={kind === 'item' ? 'Item' : 'Words'}
        placeholder={kind === 'item' ? 'Its name or id' : 'In any order'}
        value={words}
        onInput={(words) => (search.value = { kind, words })}
      />
      <Outcome of={trial}>{trial.answer && <Matches key={`${kind} ${words}`} found={trial.answer} />}</Outcome>
    </Section>
  );
}

function Matches({ found }: { found: Found }): VNode {
  const { planner } = useWorkbench();
  const [open, setOpen] = useState<number>();
  const [holder, setHolder] = useState<string | null>();
  const { total, items, holders, placed, problems } = found;
  const matches = found.matches.filter(({ thing }) => holder === undefined || thing.owner === holder);
  const opened = matches[open ?? -1]?.thing;
  const piece = opened?.id ? planner.world.get(opened.id) : undefined;
  const where = ({ thing, base }: Match): string =>
    dotted(base ? `Base ${base}` : `Vehicle ${thing.vehicle}`, placeText(thing.position));
  usePin(opened?.position);
  return (
    <>
      <p role="status">
        {total === 0 ? 'Nothing was found' : `${formatNumber(total)} in ${count(found.matches.length, 'place')}`}
        {items.length > 0 && `: ${stashText(items)}`}
      </p>
      {placed.length > 0 && (
        <Button
          onClick={() => {
            planner.selection.value = placed.filter((id) => planner.world.get(id));
            planner.frame(placed);
          }}
        >
          Select the {formatNumber(placed.length)} that are built
        </Button>
      )}
      <ProblemList problems={problems} />
      <LongList label={holder === undefined ? 'Where' : `Where ${holder ?? 'nobody'} has them`} of={matches}>
        {(match, index) => (
          <Entry
            key={index}
            title={match.text ?? `${stashText(match.items)} in ${match.thing.name}`}
            note={dotted(whose(planner.level.value, match.thing), where(match))}
            isOpen={index === open}
            onClick={() => {
              setOpen(index);
              visit(planner, match.thing);
            }}
          >
            {piece && !match.text && <PieceContents piece={piece} />}
          </Entry>
        )}
      </LongList>
      <LongList label="Whose" of={holders}>
        {({ owner, count: amount, places }) => (
          <Row
            key={owner}
            title={owner ?? 'Nobody'}
            note={`${formatNumber(amount)} in ${count(places, 'place')}`}
            current={owner === holder}
            onClick={() => {
              setOpen(undefined);
              setHolder(owner === holder ? undefined : owner);
            }}
          />
        )}
      </LongList>
    </>
  );
}
