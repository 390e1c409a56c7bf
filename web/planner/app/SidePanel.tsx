import { Blocks } from 'lucide-preact';
import type { VNode } from 'preact';
import { Button } from '../panels/controls/controls.js';
import { useOneStop } from '../panels/controls/one-stop.js';
import { useWorkbench } from '../panels/workbench.js';
import { isCramped } from './room.js';
import { PANELS } from './side-panels.js';

export function SidePanel(): VNode {
  const { planner, panel, paletteOpen } = useWorkbench();
  const rail = useOneStop();
  const isSave = planner.level.value !== null;
  const panels = PANELS.filter(({ forSaves = isSave }) => forSaves === isSave);
  const open = panels.find(({ id }) => id === panel.value);
  return (
    <>
      {open && (
        <aside key={planner.session.value} class="side-panel scrolls" aria-label={open.title}>
          <open.Body planner={planner} />
        </aside>
      )}
      <nav ref={rail} class="rail" aria-label="Panels">
        {isCramped.value && (
          <Button
            look="stacked"
            icon={Blocks}
            aria-expanded={paletteOpen.value}
            onClick={() => (paletteOpen.value = !paletteOpen.value)}
          >
            Palette
          </Button>
        )}
        {panels.map(({ id, title, icon }) => (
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
