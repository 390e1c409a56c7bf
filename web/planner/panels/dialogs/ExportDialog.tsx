import { Box, Grid3x3, Image, Server, Table } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Choice, Choices } from '../controls/Choices.js';
import { Dialog } from '../controls/Dialog.js';
import { saveMaterials } from '../files/materials.js';
import { saveModel, savePicture } from '../files/saving.js';
import { saveGameFiles, saveRegionFiles } from '../files/server.js';
import { useWorkbench } from '../workbench.js';

export function ExportDialog(): VNode {
  const workbench = useWorkbench();
  const { items, hasKitItems, selection, session } = workbench.planner;
  const unseen = session.value.sharing?.unseen;
  const scope = selection.value.length > 0 ? 'The selection' : unseen ? 'This part' : 'The whole plan';
  const forAnyPlan: Choice[] = [
    [Image, 'Picture', 'The view as it is now, as a PNG', () => savePicture(workbench)],
    [Box, '3D model', `${scope}, as glTF for Blender`, () => saveModel(workbench)],
    [Table, 'Bill of materials', `${scope}’s pieces and raw supplies, as CSV`, () => saveMaterials(workbench)],
  ];
  const forTheGame: Choice[] = [
    [Server, 'Game save', 'Structures.dat and Barricades.dat, in a zip', () => saveGameFiles(workbench)],
    [Grid3x3, 'Region files', 'Structures only, a file for each region, in a zip', () => saveRegionFiles(workbench)],
  ];
  const fitsTheGame = !hasKitItems.value || items.value.some(({ guid }) => guid);
  return (
    <Dialog title="Export">
      {unseen && <p class="callout">{unseen}</p>}
      <Choices choices={fitsTheGame ? [...forAnyPlan, ...forTheGame] : forAnyPlan} />
      {!fitsTheGame && (
        <p class="muted">Unturned’s saves cannot hold a kit’s pieces. Save makes a file for your own game.</p>
      )}
    </Dialog>
  );
}
