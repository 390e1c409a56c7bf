import { TOOL_GROUPS } from '../panels/bars/tools.js';
import { ask } from '../panels/controls/Dialog.js';
import { HelpDialog, type ListedShortcut } from '../panels/dialogs/HelpDialog.js';
import { chooseAndOpen } from '../panels/files/opening.js';
import { savePlan } from '../panels/files/saving.js';
import type { Workbench } from '../panels/workbench.js';
import { frameSelection } from '../state/framing.js';
import { chordOf, isTyping } from '../tools/keyboard.js';
import { mirrorSelection, turnSelection } from '../tools/selection.js';

interface Shortcut extends ListedShortcut {
  /** Absent for what is handled elsewhere and only listed here. `index` says which of the keys it was. */
  run?(workbench: Workbench, index: number): unknown;
}

const DIGITS = [...'123456789'];
const FINE_TURN = Math.PI / 18;
const CAMERAS = ['orbit', 'plan', 'fly'] as const;

const holdsSomething = ({ toolbox }: Workbench): boolean => ['build', 'stamp'].includes(toolbox.active.value.name);

function turn(workbench: Workbench): void {
  if (holdsSomething(workbench)) workbench.toolbox.turnHeld();
  else if (workbench.planner.selection.value.length > 0)
    workbench.toolbox.perform(() => turnSelection(workbench.planner));
}

function mirror(workbench: Workbench): void {
  const { hand } = workbench.toolbox;
  if (holdsSomething(workbench)) hand.mirrored.value = !hand.mirrored.value;
  else if (workbench.planner.selection.value.length > 0)
    workbench.toolbox.perform(() => mirrorSelection(workbench.planner));
}

function paste({ toolbox, panel, serverJob }: Workbench): void {
  if (toolbox.pastesOriginal) [panel.value, serverJob.value] = ['server', 'transfer'];
  else toolbox.paste();
}

function search({ paletteOpen }: Workbench): void {
  paletteOpen.value = true;
  // After the render, but before the next key, which would otherwise be taken for a shortcut.
  queueMicrotask(() => document.querySelector<HTMLInputElement>('.palette [type=search]')?.select());
}

export const showHelp = (): Promise<unknown> => ask(() => <HelpDialog groups={SHORTCUTS} />);

/** Every shortcut. The help is made from this table, so it cannot go out of date. */
const SHORTCUTS: Record<string, readonly Shortcut[]> = {
  Tools: TOOL_GROUPS.flat().map(({ name, label, key }) => ({
    keys: [key],
    label,
    run: ({ toolbox }) => toolbox.use(name),
  })),
  Building: [
    {
      keys: DIGITS,
      shownAs: '1–9',
      label: 'Take from the hotbar',
      run: ({ toolbox }, slot) => toolbox.build(toolbox.hand.hotbar.value[slot] ?? ''),
    },
    {
      keys: DIGITS.map((digit) => `Shift+${digit}`),
      shownAs: 'Shift+1–9',
      label: 'Put in the hotbar',
      run: ({ toolbox }, slot) => toolbox.hand.assign(slot),
    },
    { keys: ['/'], label: 'Search the palette', run: search },
    { keys: ['R'], label: 'Turn', run: turn },
    { keys: ['Shift+R'], label: 'Turn by 10°', run: ({ toolbox }) => (toolbox.hand.turn.value += FINE_TURN) },
    {
      keys: ['PageUp', 'PageDown'],
      label: 'Lift a floor',
      run: ({ toolbox }, down) => toolbox.hand.raise(down ? -0.25 : 0.25),
    },
    { keys: ['Escape'], shownAs: 'Esc', label: 'Cancel', run: ({ toolbox }) => toolbox.cancel() },
  ],
  Selection: [
    { keys: ['Shift+Drag'], label: 'Add a box' },
    {
      keys: ['Ctrl+A'],
      label: 'Select everything',
      run: ({ planner }) => (planner.selection.value = [...planner.world.ids()]),
    },
    { keys: ['G'], label: 'Move', run: ({ toolbox }) => toolbox.move() },
    { keys: ['H'], label: 'Mirror', run: mirror },
    { keys: ['Ctrl+C'], label: 'Copy', run: ({ toolbox }) => toolbox.copy() },
    { keys: ['Ctrl+X'], label: 'Cut', run: ({ toolbox }) => toolbox.cut() },
    { keys: ['Ctrl+V'], label: 'Paste', run: paste },
    {
      keys: ['Delete', 'Backspace'],
      shownAs: 'Delete',
      label: 'Delete',
      run: ({ toolbox }) => toolbox.removeSelected(),
    },
  ],
  Camera: [
    { keys: ['Right-drag'], label: 'Look around' },
    { keys: ['Middle-drag', 'Shift+Right-drag'], label: 'Pan' },
    { keys: ['W', 'A', 'S', 'D'], label: 'Move' },
    { keys: ['Q', 'E'], label: 'Turn; in flight, down and up' },
    {
      keys: ['+', '-', '='],
      shownAs: '+ -',
      label: 'Zoom',
      run: ({ stage }, key) => stage?.zoom(key === 1 ? 1.25 : 0.8),
    },
    {
      keys: ['C'],
      label: 'Next camera',
      run: ({ planner: { camera } }) => (camera.value = CAMERAS[CAMERAS.indexOf(camera.value) + 1] ?? 'orbit'),
    },
    { keys: ['F'], label: 'Frame the selection', run: ({ planner }) => frameSelection(planner) },
    {
      keys: ['[', ']'],
      label: 'Fewer or more storeys',
      run: ({ planner }, more) =>
        planner.showStoreys((planner.storey.value ?? planner.site.value.storeys) + (more ? 1 : -1)),
    },
    { keys: ['T'], label: 'X-ray', run: ({ planner: { xray } }) => (xray.value = !xray.value) },
  ],
  Plan: [
    { keys: ['Ctrl+Z'], label: 'Undo', run: ({ planner }) => planner.undo() },
    { keys: ['Ctrl+Y', 'Ctrl+Shift+Z'], shownAs: 'Ctrl+Y', label: 'Redo', run: ({ planner }) => planner.redo() },
    { keys: ['Ctrl+O'], label: 'Open files', run: (workbench) => chooseAndOpen(workbench, 'files') },
    { keys: ['Ctrl+S'], label: 'Save as a file', run: savePlan },
    { keys: ['?'], label: 'Show this list', run: showHelp },
  ],
};

export function listenForShortcuts(workbench: Workbench): void {
  const shortcuts = Object.values(SHORTCUTS).flat();
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const copiesText = chord === 'Ctrl+C' && getSelection()?.type === 'Range';
    if (isTyping(event) || copiesText || workbench.planner.status.progress.value) return;
    const shortcut = shortcuts.find(({ keys, run }) => run && keys.includes(chord));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run?.(workbench, shortcut.keys.indexOf(chord));
  });
}
