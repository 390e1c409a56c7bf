import type { VNode } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import { isTouching } from '../../state/touch.js';
import type { Proposal } from '../../tools/tool.js';
import { Button, type ButtonProps } from '../controls/controls.js';
import { useWorkbench } from '../workbench.js';

interface PreviewedProps extends ButtonProps {
  propose(): Proposal;
  /** In place of carrying out the proposal. */
  act?(): void;
}

/** A button whose edit shows in the scene while it is pointed at or has the keyboard's focus, or after a first tap. */
export function Previewed({ propose, act, ...rest }: PreviewedProps): VNode {
  const { toolbox } = useWorkbench();
  const { offer } = toolbox;
  const id = useId();
  const isTapped = offer.value?.tapped === id;

  const show = (): void => {
    offer.value = { propose };
  };
  const hide = (): void => {
    const { needsAnswer, tapped = id } = offer.peek() ?? {};
    if (!needsAnswer && tapped === id) offer.value = null;
  };
  function press({ detail }: MouseEvent): void {
    // A click that a key or a screen reader makes has no count.
    if (isTouching.peek() && detail > 0 && !isTapped) {
      offer.value = { propose, tapped: id };
      return;
    }
    hide();
    if (act) act();
    else toolbox.perform(propose);
  }
  useEffect(() => hide, []);
  return (
    <Button
      data-tapped={isTapped || undefined}
      onPointerEnter={({ pointerType }) => pointerType !== 'touch' && show()}
      onPointerLeave={({ pointerType }) => pointerType !== 'touch' && hide()}
      onFocus={({ currentTarget }) => currentTarget.matches(':focus-visible') && !isTapped && show()}
      onBlur={hide}
      onClick={press}
      {...rest}
    />
  );
}
