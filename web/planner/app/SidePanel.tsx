import type { VNode } from 'preact';
import { Button } from '../panels/controls/controls.js';
import { useWorkbench } from '../panels/workbench.js';
import { PANELS } from './side-panels.js';

export function SidePanel(): VNode {
  const { planner, panel } = useWorkbench();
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
