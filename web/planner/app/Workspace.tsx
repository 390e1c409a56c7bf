import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Palette } from '../panels/bars/Palette.js';
import { StatusBar } from '../panels/bars/StatusBar.js';
import { DialogHost, isAsking } from '../panels/controls/Dialog.js';
import { openGiven } from '../panels/files/opening.js';
import { droppedFiles } from '../panels/files/picking.js';
import { useWorkbench } from '../panels/workbench.js';
import { Scene } from './Scene.js';
import { SidePanel } from './SidePanel.js';
import { TopBar } from './TopBar.js';

export function Workspace(): VNode {
  const { paletteOpen } = useWorkbench();
  return (
    <div class="workspace">
      <TopBar />
      {paletteOpen.value && <Palette />}
      <Scene />
      <SidePanel />
      <StatusBar />
      <Progress />
      <DropZone />
      <DialogHost />
    </div>
  );
}

/** Work on files covers the page. Drawing a large world doesn't: the user can look around meanwhile. */
function Progress(): VNode | null {
  const { planner, stage } = useWorkbench();
  const work = planner.status.progress.value;
  const drawn = stage?.loading.value ?? null;
  const progress = work ?? (drawn === null ? null : { label: 'Drawing the world', fraction: drawn });
  if (!progress || isAsking()) return null;
  const percent = progress.fraction === null ? undefined : Math.round(progress.fraction * 100);
  return (
    <div class={work ? 'progress blocking' : 'progress'}>
      <div class="card">
        <span>{progress.label}…</span>
        <div class="bar" role="progressbar" aria-label={progress.label} aria-valuenow={percent}>
          <i style={percent === undefined ? {} : { width: `${percent}%` }} />
        </div>
      </div>
    </div>
  );
}

function DropZone(): VNode | null {
  const workbench = useWorkbench();
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listeners = new AbortController();
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      listener: (files: DataTransfer, event: DragEvent) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          listener(event.dataTransfer, event);
        },
        { signal: listeners.signal },
      );
    on('dragover', () => setHovering(true));
    on('dragleave', (_, { relatedTarget }) => setHovering(relatedTarget !== null));
    on('drop', async (files) => {
      setHovering(false);
      await openGiven(workbench, await droppedFiles(files));
    });
    return () => listeners.abort();
  }, [workbench]);
  return hovering ? <div class="drop-zone">Drop a plan, a kit, save files, a server folder, a map or a zip</div> : null;
}
