import { type Bill, billOfMaterials, billToCsv } from 'basewright';
import type { Workbench } from '../workbench.js';
import { download } from './download.js';

/** Of the selection, or else of everything. */
export function currentBill({ planner }: Workbench): Bill {
  const selected = planner.selection.peek();
  return billOfMaterials(planner.world, selected.length > 0 ? selected : undefined);
}

export function saveMaterials(workbench: Workbench): void {
  // The byte order mark tells spreadsheets that names are UTF-8.
  download(`${workbench.library.name} materials.csv`, `\uFEFF${billToCsv(currentBill(workbench))}`);
}
