import { zipSync } from 'fflate';
import { hasModels } from '../../state/kit.js';
import type { Workbench } from '../workbench.js';
import { download } from './download.js';

/** A blob, or a zip of that and the kit's files if it has models. */
export function savePlan({ planner, library }: Workbench): Promise<void> {
  return planner.status.work('Saving the file', () => {
    const [kit, blob] = [planner.kit.value, planner.world.save()];
    if (!hasModels(kit)) return download(`${library.name}.bwld`, blob);
    const files = Object.fromEntries(kit.files.map(({ path, bytes }) => [`kit/${path}`, bytes]));
    const name = library.name.replace(/[\\/:*?"<>|]|^\./g, '_');
    download(`${library.name}.zip`, zipSync({ [`${name}.bwld`]: blob, ...files }, { level: 1 }));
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
