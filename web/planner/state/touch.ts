import { signal } from '@preact/signals';

/** Whether the latest press was a finger's. Before the first, whether the device is made for fingers. */
export const isTouching = signal(matchMedia('(pointer: coarse)').matches);

addEventListener('pointerdown', ({ pointerType }) => (isTouching.value = pointerType === 'touch'), { capture: true });
