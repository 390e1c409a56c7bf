import { type Bill, billOfMaterials, billToCsv } from 'basewright';
import type { Workbench } from '../workbench.js';
import { download } from './download.js';

/** Of the selection, or else of everything. */
export function currentBill({ planner }: Workbench): Bill {
  const selected = planner.selection.peek();
  return billOfMaterials(planner.world, selected.length > 0 ? selected : undefined);
}

export function saveMaterials(workbench: Workbench): void {
  const scope = workbench.planner.selection.peek().length > 0 ? ' (selection)' : '';
  // The byte order mark tells spreadsheets that names are UTF-8.
  download(`${workbench.library.name} materials${scope}.csv`, `\uFEFF${billToCsv(currentBill(workbench))}`);
}
