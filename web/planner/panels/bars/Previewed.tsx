import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Proposal } from '../../tools/tool.js';
import { Button, type ButtonProps } from '../controls/controls.js';
import { useWorkbench } from '../workbench.js';

/** A button whose edit shows in the scene while it is pointed at or has the keyboard's focus. */
export function Previewed({ propose, ...rest }: ButtonProps & { propose(): Proposal }): VNode {
  const { toolbox } = useWorkbench();
  const show = (): void => {
    toolbox.offer.value = { propose };
  };
  const hide = (): void => {
    if (!toolbox.offer.value?.needsAnswer) toolbox.offer.value = null;
  };
  useEffect(() => hide, []);
  return (
    <Button
      onPointerEnter={show}
      onPointerLeave={hide}
      onFocus={show}
      onBlur={hide}
      onClick={() => {
        hide();
        toolbox.perform(propose);
      }}
      {...rest}
    />
  );
}
