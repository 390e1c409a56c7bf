import { zipSync } from 'fflate';
import { hasModels } from '../../state/kit.js';
import { blobToSend } from '../../state/plans/blob.js';
import { confirm } from '../controls/questions.js';
import type { Workbench } from '../workbench.js';
import { download } from './download.js';

/** Asks before a copy is made of a shared world of which the page has only a part. */
export async function mayCopy({ planner }: Workbench): Promise<boolean> {
  const unseen = planner.session.peek().sharing?.unseen;
  return !unseen || confirm('Copy only what you can see?', unseen, 'Copy this part');
}

/** A blob, or a zip of that and the kit's files if it has models. */
export async function savePlan(workbench: Workbench): Promise<void> {
  const { planner, library } = workbench;
  if (!(await mayCopy(workbench))) return;
  await planner.status.work('Saving the file', () => {
    const [kit, blob] = [planner.kit.value, blobToSend(planner)];
    if (!hasModels(kit)) return download(`${library.nameOfCopy}.bwld`, blob);
    const files = Object.fromEntries(kit.files.map(({ path, bytes }) => [`kit/${path}`, bytes]));
    const name = library.nameOfCopy.replace(/[\\/:*?"<>|]|^\./g, '_');
    download(`${library.nameOfCopy}.zip`, zipSync({ [`${name}.bwld`]: blob, ...files }, { level: 1 }));
  });
}

export async function savePicture({ planner, library, stage }: Workbench): Promise<void> {
  const picture = await stage?.snapshot();
  if (picture) download(`${library.name}.png`, picture);
  else planner.status.notify('There is no picture to save.', 'error');
}

/** The selection, or else everything, as binary glTF. */
export function saveModel({ planner, library, stage }: Workbench): Promise<void> {
  return planner.status.work('Making the model', async () => {
    const { GLTFExporter } = await import('three/addons/exporters/GLTFExporter.js');
    if (!stage) throw new Error('A model cannot be made without WebGL.');
    const selected = planner.selection.value;
    const meshes = stage.view.exportMeshes(selected.length > 0 ? selected : undefined);
    download(`${library.name}.glb`, (await new GLTFExporter().parseAsync(meshes, { binary: true })) as ArrayBuffer);
  });
}
