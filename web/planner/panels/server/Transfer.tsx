import { type Copied, type CopyOptions, findBases, type Vec3 } from 'basewright';
import { ClipboardPaste, Copy, Crosshair } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { boundsOf, middle, pivots, subtract } from '../../state/geometry.js';
import type { Original } from '../../state/level.js';
import { count, formatNumber } from '../../state/text.js';
import { useSketch } from '../analysis/hooks.js';
import { COLORS, Outcome, pieceName, Row } from '../analysis/parts.js';
import { Button, Checkbox, Facts, Section } from '../controls/controls.js';
import { ProblemList } from '../files/ReportDialog.js';
import { useWorkbench } from '../workbench.js';
import { inFork, keptForPlan, nearest, useCoats, useTrial, visit } from './hooks.js';
import { copiedText, Input, LongList } from './parts.js';
import { pasteInto } from './pasting.js';

const BLANK = { x: '', y: '', z: '', turn: '', overwrite: false };

const useForm = keptForPlan(BLANK);

export function Transfer(): VNode {
  const { planner, toolbox } = useWorkbench();
  const original = toolbox.original.value;
  const selection = planner.selection.value;
  function copyBases(): void {
    const selected = new Set(selection);
    const bases = findBases(planner.world).filter(({ pieces }) => pieces.some((id) => selected.has(id)));
    planner.selection.value = bases.flatMap(({ pieces }) => pieces);
    copy();
  }
  function copy(): void {
    toolbox.keepOriginal();
    planner.status.notify(`Copied ${count(planner.selection.value.length, 'piece')}. Open the other save, and paste.`);
  }
  return (
    <>
      <Section title="Copy to another save">
        <p class="muted">
          Pieces go with their health, owners and contents. Select and copy them, open the other save, and come back
          here.
        </p>
        <div class="row">
          <Button icon={Copy} disabled={!selection[0]} onClick={copyBases}>
            Copy the whole base
          </Button>
          <Button icon={Copy} disabled={!selection[0]} onClick={copy}>
            Copy the selection
          </Button>
        </div>
      </Section>
      {original && <Paste key={original} original={original} />}
    </>
  );
}

function Paste({ original }: { original: Original }): VNode {
  const { world: from, ids } = original;
  const { planner } = useWorkbench();
  const form = useForm();
  const set = (change: Partial<typeof BLANK>): void => {
    form.value = { ...form.value, ...change };
  };
  const { x, y, z, turn, overwrite } = form.value;
  const offset: Vec3 = [Number(x), Number(y), Number(z)];
  const options: CopyOptions = { offset, turn: (Number(turn) * Math.PI) / 180, overwrite };
  const [pasted, setPasted] = useState<Copied>();
  const trial = useTrial(form.value, (world) => {
    const copied = pasteInto(world, original, options);
    return {
      ...copied,
      options,
      bounds: boundsOf(pivots(world, [...copied.added, ...copied.existing, ...copied.overwritten])),
    };
  });
  const preview = trial.answer;
  const source = useMemo(() => boundsOf(pivots(from, ids)), []);

  useCoats(preview?.collisions[0] || preview?.overwritten[0] ? preview : undefined, ({ collisions, overwritten }) => [
    [COLORS.route, 'Will be added', []],
    [COLORS.warning, 'Will be overwritten', overwritten],
    [COLORS.danger, 'In the way', collisions.map((collision) => collision.with)],
  ]);
  useSketch(
    (sketch) => {
      if (!preview?.added[0]) return;
      inFork(planner.world, (world) => {
        const { added } = pasteInto(world, original, preview.options);
        sketch.pieces(world, nearest(world, added, planner.target.peek()), COLORS.route, 0.12);
      });
    },
    [preview],
  );

  /** It keeps its height above the ground where both are known. Otherwise its foot goes there. */
  function bringHere(): void {
    if (!source) return;
    const [[fromX, , fromZ], [toX, level, toZ]] = [middle(source), planner.target.value];
    const ground = planner.world.groundHeight(toX, toZ);
    const foot = (ground === null ? null : from.groundHeight(fromX, fromZ)) ?? source.min[1];
    const shift = subtract([toX, ground ?? level, toZ], [fromX, foot, fromZ]);
    const [x, y, z] = shift.map((metres) => String(Math.round(metres * 10) / 10 + 0));
    set({ x, y, z });
  }
  const paste = (): Promise<void> =>
    planner.status.work('Pasting', () => {
      const copied = pasteInto(planner.world, original, options);
      setPasted(copied);
      planner.frame([...copied.added, ...copied.overwritten]);
      planner.status.notify(copiedText(copied));
    });

  return (
    <Section title={`Paste ${count(ids.length, 'piece')}`}>
      <div class="row">
        <Input label="Move x" type="number" placeholder="0" value={x} onInput={(x) => set({ x })} />
        <Input label="y" type="number" placeholder="0" value={y} onInput={(y) => set({ y })} />
        <Input label="z" type="number" placeholder="0" value={z} onInput={(z) => set({ z })} />
        <Input label="Turn, °" type="number" placeholder="0" value={turn} onInput={(turn) => set({ turn })} />
      </div>
      <div class="row">
        <Button icon={Crosshair} onClick={bringHere}>
          Bring it into the view
        </Button>
        <Button
          disabled={!preview?.bounds}
          onClick={() => preview?.bounds && planner.frameBox(preview.bounds.min, preview.bounds.max)}
        >
          Show where it goes
        </Button>
      </div>
      <Checkbox checked={overwrite} onChange={(overwrite) => set({ overwrite })}>
        Pieces that are there already get the copy’s health and contents
      </Checkbox>
      <Outcome of={trial}>
        {preview && (
          <>
            <Facts
              rows={[
                ['To be added', formatNumber(preview.added.length)],
                preview.existing.length > 0 && ['There already', formatNumber(preview.existing.length)],
                preview.overwritten.length > 0 && ['To be overwritten', formatNumber(preview.overwritten.length)],
                preview.collisions.length > 0 && [
                  'Colliding, copied all the same',
                  formatNumber(preview.collisions.length),
                ],
              ]}
            />
            <ProblemList problems={preview.problems} />
            <Button
              look="primary"
              icon={ClipboardPaste}
              disabled={trial.busy || preview.added.length + preview.overwritten.length === 0}
              onClick={paste}
            >
              Paste
            </Button>
          </>
        )}
      </Outcome>
      <LongList label="Collisions" of={pasted?.collisions.filter(({ id }) => planner.world.get(id)) ?? []}>
        {({ id, with: other }) => (
          <Row
            key={id}
            title={pieceName(planner.world, id)}
            note={`Reaches into ${pieceName(planner.world, other)}`}
            onClick={() => visit(planner, { id, position: planner.world.get(id)?.position ?? null })}
          />
        )}
      </LongList>
    </Section>
  );
}
