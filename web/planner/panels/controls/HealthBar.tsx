import { healthColor } from 'basewright/three';
import type { VNode } from 'preact';

export function HealthBar({ percent }: { percent: number }): VNode {
  return (
    <div class="bar">
      <i style={{ width: `${percent}%`, background: healthColor(percent).getStyle() }} />
    </div>
  );
}
