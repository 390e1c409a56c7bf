import type { Item } from 'basewright';
import type { VNode } from 'preact';
import { useWorkbench } from '../workbench.js';
import { useAwaited } from './hooks.js';

export function Thumbnail({ item }: { item: Item | undefined }): VNode {
  const { thumbnails, planner } = useWorkbench();
  const kit = planner.kit.value;
  const picture = useAwaited(() => item && thumbnails?.of(item, kit), [item?.key, planner.catalog.value, kit]);
  return picture && item ? (
    <img class="thumbnail" src={picture} alt="" draggable={false} />
  ) : (
    <span class="thumbnail" />
  );
}
