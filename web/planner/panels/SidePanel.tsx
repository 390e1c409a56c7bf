import type { VNode } from 'preact';
import { useApp } from '../app/app.js';
import { Button } from '../ui/controls.js';
import { PANELS } from './registry.js';

export function SidePanel(): VNode {
  const { planner, panel } = useApp();
  const open = PANELS.find(({ id }) => id === panel.value);
  return (
    <>
      {open && (
        <aside key={planner.session.value} class="side-panel scrolls" aria-label={open.title}>
          <open.Body planner={planner} />
        </aside>
      )}
      <nav class="rail" aria-label="Panels">
        {PANELS.map(({ id, title, icon }) => (
          <Button
            key={id}
            look="stacked"
            icon={icon}
            aria-expanded={id === open?.id}
            onClick={() => (panel.value = id === open?.id ? '' : id)}
          >
            {title}
          </Button>
        ))}
      </nav>
    </>
  );
}
