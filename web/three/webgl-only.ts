import { BasewrightError } from 'basewright';

/** An `onBeforeRender` for what is drawn by GLSL of our own, which `WebGPURenderer` would silently leave out. */
export function requireWebGL(renderer: object): void {
  if (!('isWebGPURenderer' in renderer)) return;
  throw new BasewrightError(
    'invalidArgument',
    "WorldView cannot draw its built-in look with WebGPURenderer. Use a WebGLRenderer, or give every item a model in the view's `items`.",
  );
}
