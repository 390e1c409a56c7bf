import type { VNode } from 'preact';
import { Facts, Section } from '../ui/controls.js';
import type { Shortcut } from '../ui/shortcuts.js';
import { Dialog } from './Dialog.js';

export function HelpDialog({ groups }: { groups: Record<string, readonly Shortcut[]> }): VNode {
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
