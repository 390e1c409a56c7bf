import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Legend } from '../panels/bars/Legend.js';
import { Hotbar, Toolbar } from '../panels/bars/Toolbar.js';
import { ToolOptions } from '../panels/bars/ToolOptions.js';
import { ViewControls } from '../panels/bars/ViewControls.js';
import { Button } from '../panels/controls/controls.js';
import { HealthBar } from '../panels/controls/HealthBar.js';
import { useWorkbench } from '../panels/workbench.js';
import { isTouching } from '../state/touch.js';
import type { Stage } from '../tools/stage/stage.js';
import { Notices } from './Notices.js';

/** The 3D view and what floats over it. */
export function Scene(): VNode {
  const { stage } = useWorkbench();
  if (!stage) {
    return (
      <main class="scene">
        <p class="scene-message" role="alert">
          The planner draws with WebGL 2, which this browser has turned off or lacks. Your plans are kept, and you can
          still open, save and share them.
        </p>
        <div class="scene-notes">
          <Notices />
        </div>
      </main>
    );
  }
  return (
    <main class="scene">
      <Canvas stage={stage} />
      <div class="scene-top">
        <Toolbar />
        <ToolOptions />
        <Welcome />
      </div>
      <ViewControls />
      <div class="scene-notes">
        <Notices />
        <TappedNote />
        <Legend />
      </div>
      <Hotbar />
      <PointerNotes />
      {stage.contextLost.value && (
        <p class="scene-message" role="alert">
          The browser has taken the graphics away. Your plan is kept. If the picture doesn’t come back, reload the page.
        </p>
      )}
    </main>
  );
}

function Canvas({ stage }: { stage: Stage }): VNode {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    host.current?.append(stage.canvas);
    stage.fit();
  }, [stage]);
  return <div ref={host} class="canvas" data-tool={useWorkbench().toolbox.active.value.name} />;
}

/** The selection box, and the label that says what a click would do or why it can't. */
function PointerNotes(): VNode | null {
  const { toolbox, stage } = useWorkbench();
  const pointer = toolbox.pointer.value;
  const { advice, label = advice, problem, health = null, box, act } = toolbox.proposal.value;
  if (!pointer || !stage || toolbox.offer.value) return null;
  if (box) {
    const [from, to] = box;
    const style = {
      left: `${Math.min(from.x, to.x)}px`,
      top: `${Math.min(from.y, to.y)}px`,
      width: `${Math.abs(from.x - to.x)}px`,
      height: `${Math.abs(from.y - to.y)}px`,
    };
    return <div class="selection-box" style={style} />;
  }
  const asksAgain = stage.input.awaitsSecondTap.value && act !== undefined;
  if (!label && !problem && !asksAgain) return null;
  const along = pointer.x / stage.canvas.clientWidth;
  return (
    <div
      class={`pointer-note ${along > 0.5 ? 'flipped' : ''} ${problem ? 'problem' : ''}`}
      style={{ left: `${pointer.x}px`, top: `${pointer.y}px`, '--along': along }}
    >
      {problem ?? label}
      {health !== null && <HealthBar percent={health} />}
      {asksAgain && <strong>Tap again to confirm</strong>}
    </div>
  );
}

/** What the button that has been tapped once would do. */
function TappedNote(): VNode | null {
  const { toolbox } = useWorkbench();
  if (!toolbox.offer.value?.tapped) return null;
  const { label, problem, act } = toolbox.proposal.value;
  return (
    <div class={`tapped-note ${problem ? 'problem' : ''}`} role="status">
      {problem ?? label}
      {act && <strong>Tap again to confirm</strong>}
    </div>
  );
}

function Welcome(): VNode | null {
  const { welcomed, library, toolbox } = useWorkbench();
  if (welcomed.value || toolbox.active.value.name !== 'select') return null;
  async function startOwn(): Promise<void> {
    welcomed.value = true;
    if (await library.create()) toolbox.build('floor_*');
  }
  return (
    <section class="card welcome" aria-label="Welcome">
      <p>
        <strong>Pick a piece, then {isTouching.value ? 'tap twice' : 'click'} or drag to build.</strong>
        {isTouching.value ? 'Two fingers move the view.' : 'Or drop a server’s save files on this page.'}
      </p>
      <Button look="quiet" onClick={() => (welcomed.value = true)}>
        Got it
      </Button>
      <Button look="primary" onClick={startOwn}>
        Start my own
      </Button>
    </section>
  );
}
