import { Box, Grid3x3, Image, type LucideIcon, Server, Table } from 'lucide-preact';
import type { VNode } from 'preact';
import { closeDialog, Dialog } from '../controls/Dialog.js';
import { saveMaterials } from '../files/materials.js';
import { saveModel, savePicture } from '../files/saving.js';
import { saveGameFiles, saveRegionFiles } from '../files/server.js';
import { useWorkbench, type Workbench } from '../workbench.js';

const EXPORTS: [LucideIcon, string, string, (workbench: Workbench) => unknown][] = [
  [Image, 'Picture', 'The view as it is now, as a PNG', savePicture],
  [Box, '3D model', 'The selection, or everything, as glTF for Blender', saveModel],
  [Table, 'Bill of materials', 'Pieces and raw supplies, as CSV', saveMaterials],
  [Server, 'Game save', 'Structures.dat and Barricades.dat, in a zip', saveGameFiles],
  [Grid3x3, 'Region files', 'Structures only, a file for each region, in a zip', saveRegionFiles],
];

export function ExportDialog(): VNode {
  const workbench = useWorkbench();
  return (
    <Dialog title="Export">
      <ul class="list">
        {EXPORTS.map(([Icon, name, description, save]) => (
          <li key={name}>
            <button
              type="button"
              class="with-icon"
              onClick={() => {
                closeDialog();
                save(workbench);
              }}
            >
              <Icon size={20} aria-hidden />
              <strong>{name}</strong>
              <small>{description}</small>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
