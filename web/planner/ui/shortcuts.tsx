import type { App } from '../app/app.js';
import { frameLargestBase } from '../app/bases.js';
import { ask } from '../dialogs/Dialog.js';
import { HelpDialog } from '../dialogs/HelpDialog.js';
import { chooseAndOpen } from '../files/opening.js';
import { savePlan } from '../files/saving.js';
import { mirrorSelection, turnSelection } from '../tools/selection.js';
import { chordOf, isTyping } from './keyboard.js';
import { TOOL_GROUPS } from './tools.js';

export interface Shortcut {
  keys: readonly string[];
  label: string;
  /** Absent for what is handled elsewhere and only listed here. `index` says which of the keys it was. */
  run?(app: App, index: number): unknown;
  /** How the help shows the keys, where listing them all would be noise. */
  shownAs?: string;
}

const DIGITS = [...'123456789'];
const FINE_TURN = Math.PI / 18;
const CAMERAS = ['orbit', 'plan', 'fly'] as const;

const holdsSomething = ({ toolbox }: App): boolean => ['build', 'stamp'].includes(toolbox.active.value.name);

function turn(app: App): void {
  if (holdsSomething(app)) app.toolbox.turnHeld();
  else if (app.planner.selection.value.length > 0) app.toolbox.perform(() => turnSelection(app.planner));
}

function mirror(app: App): void {
  const { hand } = app.toolbox;
  if (holdsSomething(app)) hand.mirrored.value = !hand.mirrored.value;
  else if (app.planner.selection.value.length > 0) app.toolbox.perform(() => mirrorSelection(app.planner));
}

function cut({ toolbox }: App): void {
  if (toolbox.copy()) toolbox.removeSelected();
}

function search({ paletteOpen }: App): void {
  paletteOpen.value = true;
  // After the render, but before the next key, which would otherwise be taken for a shortcut.
  queueMicrotask(() => document.querySelector<HTMLInputElement>('.palette [type=search]')?.select());
}

export function frameSelection({ planner }: App): void {
  if (planner.selection.value.length > 0) planner.frame(planner.selection.value);
  else frameLargestBase(planner);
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
    { keys: ['Ctrl+X'], label: 'Cut', run: cut },
    { keys: ['Ctrl+V'], label: 'Paste', run: ({ toolbox }) => toolbox.paste() },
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
    { keys: ['F'], label: 'Frame the selection', run: frameSelection },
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
    { keys: ['Ctrl+O'], label: 'Open files', run: (app) => chooseAndOpen(app, 'files') },
    { keys: ['Ctrl+S'], label: 'Save as a file', run: savePlan },
    { keys: ['?'], label: 'Show this list', run: showHelp },
  ],
};

export function listenForShortcuts(app: App): void {
  const shortcuts = Object.values(SHORTCUTS).flat();
  addEventListener('keydown', (event) => {
    const chord = chordOf(event);
    const copiesText = chord === 'Ctrl+C' && getSelection()?.type === 'Range';
    if (isTyping(event) || copiesText || app.planner.status.progress.value) return;
    const shortcut = shortcuts.find(({ keys, run }) => run && keys.includes(chord));
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run?.(app, shortcut.keys.indexOf(chord));
  });
}
