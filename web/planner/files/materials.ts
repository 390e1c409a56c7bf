import { type Bill, billOfMaterials, billToCsv } from 'basewright';
import type { App } from '../app/app.js';
import { download } from './download.js';

/** Of the selection, or else of everything. */
export function currentBill({ planner }: App): Bill {
  const selected = planner.selection.peek();
  return billOfMaterials(planner.world, selected.length > 0 ? selected : undefined);
}

export function saveMaterials(app: App): void {
  // The byte order mark tells spreadsheets that names are UTF-8.
  download(`${app.library.name} materials.csv`, `\uFEFF${billToCsv(currentBill(app))}`);
}
