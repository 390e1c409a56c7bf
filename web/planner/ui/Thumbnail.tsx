import type { Item } from 'basewright';
import type { VNode } from 'preact';
import { useApp } from '../app/app.js';
import { useAwaited } from './hooks.js';

export function Thumbnail({ item }: { item: Item | undefined }): VNode {
  const { thumbnails } = useApp();
  const picture = useAwaited(() => item && thumbnails?.of(item), [item?.key, item?.construct, item?.shape]);
  return picture && item ? (
    <img class="thumbnail" src={picture} alt="" draggable={false} />
  ) : (
    <span class="thumbnail" />
  );
}
