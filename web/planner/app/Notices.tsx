import { X } from 'lucide-preact';
import type { VNode } from 'preact';
import { IconButton } from '../panels/controls/controls.js';
import { useWorkbench } from '../panels/workbench.js';

export function Notices(): VNode {
  const { status } = useWorkbench().planner;
  return (
    <div class="notices" role="status">
      {status.notices.value.map((notice) => (
        <p key={notice.text} class={`notice ${notice.tone}`}>
          <span>{notice.text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => status.dismiss(notice)} />
        </p>
      ))}
    </div>
  );
}
