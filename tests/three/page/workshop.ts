/** Draws a kit's own models in the studio. */
import { World } from 'basewright';
import { loadKit, WorldView } from 'basewright/three';
import { WebGPURenderer } from 'three/webgpu';
import './studio.js';

/** Opens an empty world of a kit whose files come as base64. */
async function openKit(files: Record<string, string>, handedness: 'left' | 'right'): Promise<void> {
  const bytesOf = (text: string): Uint8Array => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const { catalog, items } = await loadKit(
    Object.entries(files).map(([path, text]) => ({ path, bytes: bytesOf(text) })),
  );
  studio.view.dispose();
  studio.world = new World({ catalog, terrain: null });
  studio.view = new WorldView(studio.world, { items, handedness });
  studio.scene.add(studio.view);
}

/** The triangles that `WebGPURenderer` draws of the studio's scene. */
async function drawWithWebGPU(): Promise<number> {
  const renderer = await new WebGPURenderer({ forceWebGL: true }).init();
  renderer.render(studio.view, studio.camera);
  return renderer.info.render.triangles;
}

const tools = { openKit, drawWithWebGPU };

declare global {
  var workshop: typeof tools;
}

globalThis.workshop = tools;
