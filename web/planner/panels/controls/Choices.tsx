import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { closeDialog } from './Dialog.js';

export type Choice = readonly [icon: LucideIcon, name: string, description: string, choose: () => unknown];

/** The buttons of a dialog that closes when one is pressed. */
export function Choices({ choices }: { choices: readonly Choice[] }): VNode {
  return (
    <ul class="list">
      {choices.map(([Icon, name, description, choose], index) => (
        <li key={name}>
          <button
            type="button"
            class="with-icon"
            autofocus={index === 0}
            onClick={() => {
              closeDialog();
              choose();
            }}
          >
            <Icon size={20} aria-hidden />
            <strong>{name}</strong>
            <small>{description}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}
