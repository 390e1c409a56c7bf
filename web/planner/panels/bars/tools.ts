import {
  Bomb,
  Clock,
  DoorOpen,
  Eraser,
  Hammer,
  type LucideIcon,
  MousePointer2,
  PackageOpen,
  Pipette,
  Ruler,
  SquareDashedMousePointer,
  Swords,
  Wrench,
} from 'lucide-preact';
import type { ToolName } from '../../tools/toolbox.js';

export interface ToolButton {
  name: ToolName;
  label: string;
  icon: LucideIcon;
  key: string;
}

/** The toolbar: the tools that make a base, then those that put it to the test. */
export const TOOL_GROUPS: readonly (readonly ToolButton[])[] = [
  [
    { name: 'select', label: 'Select', icon: MousePointer2, key: 'V' },
    { name: 'box', label: 'Box select', icon: SquareDashedMousePointer, key: 'Shift+V' },
    { name: 'build', label: 'Build', icon: Hammer, key: 'B' },
    { name: 'eyedropper', label: 'Eyedropper', icon: Pipette, key: 'I' },
    { name: 'remove', label: 'Remove', icon: Eraser, key: 'X' },
    { name: 'measure', label: 'Measure', icon: Ruler, key: 'M' },
  ],
  [
    { name: 'use', label: 'Open or shut', icon: DoorOpen, key: 'O' },
    { name: 'damage', label: 'Damage', icon: Swords, key: 'K' },
    { name: 'repair', label: 'Repair', icon: Wrench, key: 'J' },
    { name: 'salvage', label: 'Salvage', icon: PackageOpen, key: 'L' },
    { name: 'detonate', label: 'Detonate', icon: Bomb, key: 'N' },
    { name: 'time', label: 'Let time pass', icon: Clock, key: 'U' },
  ],
];
