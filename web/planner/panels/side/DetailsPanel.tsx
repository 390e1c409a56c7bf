import { Download } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readable } from '../../state/items.js';
import { formatNumber } from '../../state/text.js';
import { Button, Facts, Section, Segmented } from '../controls/controls.js';
import { useSettled } from '../controls/hooks.js';
import { currentBill, saveMaterials } from '../files/materials.js';
import { useWorkbench } from '../workbench.js';
import { Inspector } from './Inspector.js';

export function DetailsPanel(): VNode {
  const { planner } = useWorkbench();
  return (
    <>
      {planner.selection.value.length > 0 && <Inspector />}
      <Materials />
    </>
  );
}

const VIEWS = [
  ['supplies', 'Supplies'],
  ['pieces', 'Pieces'],
] as const;

function Materials(): VNode {
  const workbench = useWorkbench();
  const { planner } = workbench;
  const [view, setView] = useState<'supplies' | 'pieces'>('supplies');
  const selected = planner.selection.value;
  const bill = useSettled(() => currentBill(workbench), [planner.revision.value, selected]);
  const rows = (lines: readonly { name: string; count: number }[]) =>
    lines.map(({ name, count }) => [readable(name), formatNumber(count)] as const);
  const csv = (
    <Button look="quiet" icon={Download} onClick={() => saveMaterials(workbench)}>
      CSV
    </Button>
  );
  if (planner.world.size === 0) {
    return (
      <Section title="Materials">
        <p class="muted">What your base costs adds up here as you build.</p>
      </Section>
    );
  }
  return (
    <Section title={selected.length > 0 ? 'Materials of the selection' : 'Materials'} action={csv}>
      <Segmented label="Count" options={VIEWS} value={view} onChange={setView} />
      {bill && <Facts rows={rows(bill[view])} />}
      {bill && view === 'supplies' && bill.withoutRecipe.length > 0 && (
        <>
          <h3>Without a recipe</h3>
          <Facts rows={rows(bill.withoutRecipe)} />
        </>
      )}
    </Section>
  );
}
