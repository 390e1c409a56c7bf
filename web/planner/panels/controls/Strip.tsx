import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { useOneStop } from './one-stop.js';

interface StripProps {
  label: string;
  look?: 'tools' | 'options' | 'hotbar' | 'view';
  children: ComponentChildren;
}

/** A toolbar that floats over the scene. */
export function Strip({ label, look, children }: StripProps): VNode {
  const bar = useOneStop<HTMLDivElement>();
  const chosen = useRef<Element | null | undefined>(null);
  // A strip that slides shows its chosen button, however that was chosen.
  useEffect(() => {
    const pressed = bar.current?.querySelector('[aria-pressed="true"]');
    if (pressed !== chosen.current) pressed?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    chosen.current = pressed;
  });
  // Browsers make whatever scrolls a Tab stop, unless it has a tabIndex.
  return (
    <div ref={bar} class={`card strip ${look ?? ''}`} role="toolbar" aria-label={label} tabIndex={-1}>
      {children}
    </div>
  );
}
