import type { VNode } from 'preact';
import { Facts, Section } from '../controls/controls.js';
import { Dialog } from '../controls/Dialog.js';

export interface ListedShortcut {
  keys: readonly string[];
  label: string;
  /** How the help shows the keys, where listing them all would be noise. */
  shownAs?: string;
}

export function HelpDialog({ groups }: { groups: Record<string, readonly ListedShortcut[]> }): VNode {
  return (
    <Dialog title="Shortcuts" wide>
      <div class="shortcuts">
        {Object.entries(groups).map(([title, shortcuts]) => (
          <Section key={title} title={title}>
            <Facts
              rows={shortcuts.map(({ label, keys, shownAs }) => [
                label,
                (shownAs?.split(' ') ?? keys).map((key) => <kbd key={key}>{key}</kbd>),
              ])}
            />
          </Section>
        ))}
        <Section title="Touch">
          <p class="muted">
            One finger uses the tool, or looks around. Two fingers pan, pinch to zoom, and twist to turn.
          </p>
        </Section>
      </div>
    </Dialog>
  );
}
