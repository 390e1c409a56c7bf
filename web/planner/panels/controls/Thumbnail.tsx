import type { Item } from 'basewright';
import type { VNode } from 'preact';
import { useWorkbench } from '../workbench.js';
import { useAwaited } from './hooks.js';

export function Thumbnail({ item }: { item: Item | undefined }): VNode {
  const { thumbnails } = useWorkbench();
  const picture = useAwaited(() => item && thumbnails?.of(item), [item?.key, item?.construct, item?.shape]);
  return picture && item ? (
    <img class="thumbnail" src={picture} alt="" draggable={false} />
  ) : (
    <span class="thumbnail" />
  );
}
