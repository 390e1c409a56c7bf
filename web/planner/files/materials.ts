import { billOfMaterials, billToCsv } from 'basewright';
import type { App } from '../app/app.js';
import { download } from './download.js';

/** Of the selection, or else of everything. */
export function saveMaterials({ planner, library }: App): void {
  const selected = planner.selection.value;
  const bill = billOfMaterials(planner.world, selected.length > 0 ? selected : undefined);
  // The byte order mark tells spreadsheets that names are UTF-8.
  download(`${library.name} materials.csv`, `\uFEFF${billToCsv(bill)}`);
}
