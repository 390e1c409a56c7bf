import type { Workbench } from '../workbench.js';
import { download } from './download.js';

export function savePlan({ planner, library }: Workbench): Promise<void> {
  return planner.status.work('Saving the file', () => download(`${library.name}.bwld`, planner.world.save()));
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
