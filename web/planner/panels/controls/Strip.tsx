import type { ComponentChildren, VNode } from 'preact';
import { useOneStop } from './one-stop.js';

interface StripProps {
  label: string;
  look?: 'tools' | 'options' | 'hotbar' | 'view';
  children: ComponentChildren;
}

/** A toolbar that floats over the scene. */
export function Strip({ label, look, children }: StripProps): VNode {
  const bar = useOneStop<HTMLDivElement>();
  // Browsers make whatever scrolls a Tab stop, unless it has a tabIndex.
  return (
    <div ref={bar} class={`card strip ${look ?? ''}`} role="toolbar" aria-label={label} tabIndex={-1}>
      {children}
    </div>
  );
}
