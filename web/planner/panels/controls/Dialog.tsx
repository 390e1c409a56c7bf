import { signal } from '@preact/signals';
import { X } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './controls.js';

const current = signal<{ key: number; content: VNode; dismiss(): void } | null>(null);
let opened = 0;

/** Shows a dialog in place of any other. Resolves to its answer, or to undefined if it is dismissed. */
export function ask<T>(render: (answer: (value: T) => void) => VNode): Promise<T | undefined> {
  closeDialog();
  return new Promise((resolve) => {
    const finish = (value?: T): void => {
      current.value = null;
      resolve(value);
    };
    current.value = { key: opened++, content: render(finish), dismiss: () => finish() };
  });
}

export const closeDialog = (): void => current.peek()?.dismiss();

export const isAsking = (): boolean => current.value !== null;

export function DialogHost(): VNode | null {
  return current.value && <div key={current.value.key}>{current.value.content}</div>;
}

interface DialogProps {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
  /** Buttons for the bottom right. One with `autofocus` gets the focus. */
  actions?: ComponentChildren;
}

export function Dialog({ title, wide, children, actions }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing, unlike removal, gives the focus back to where it was.
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={element} class={wide ? 'wide' : ''} aria-label={title} onCancel={closeDialog}>
      <h1>{title}</h1>
      <div class="dialog-body">{children}</div>
      {actions && <footer>{actions}</footer>}
      <IconButton icon={X} label="Close" onClick={closeDialog} />
    </dialog>
  );
}
