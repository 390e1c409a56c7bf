import { ClipboardList, type LucideIcon, Map as MapIcon, Mountain, Server, Shield, Users } from 'lucide-preact';
import type { ComponentType } from 'preact';
import { lazy } from '../panels/controls/lazy.js';
import { DetailsPanel } from '../panels/side/DetailsPanel.js';
import { MapPanel } from '../panels/side/MapPanel.js';
import { WorldPanel } from '../panels/side/WorldPanel.js';
import type { PanelProps } from '../state/context.js';

export interface Panel {
  id: string;
  /** One short word, shown under the icon. */
  title: string;
  icon: LucideIcon;
  /** Whether it is only for a game server's save, or only for other plans. Default: for both. */
  forSaves?: boolean;
  /** Mounted while the panel is open, and afresh for each plan. */
  Body: ComponentType<PanelProps>;
}

/** The side panels, in the order of their tabs. */
export const PANELS: readonly Panel[] = [
  { id: 'details', title: 'Details', icon: ClipboardList, Body: DetailsPanel },
  { id: 'map', title: 'Map', icon: MapIcon, Body: MapPanel },
  {
    id: 'bases',
    title: 'Bases',
    icon: Users,
    forSaves: false,
    Body: lazy(async () => (await import('../panels/analysis/BasesPanel.js')).BasesPanel),
  },
  {
    id: 'server',
    title: 'Server',
    icon: Server,
    forSaves: true,
    Body: lazy(async () => (await import('../panels/server/ServerPanel.js')).ServerPanel),
  },
  {
    id: 'defense',
    title: 'Defense',
    icon: Shield,
    Body: lazy(async () => (await import('../panels/analysis/DefensePanel.js')).DefensePanel),
  },
  { id: 'world', title: 'World', icon: Mountain, Body: WorldPanel },
];
