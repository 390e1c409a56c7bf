import type { NamedFile } from 'basewright';

export function decode({ path, bytes }: NamedFile): Promise<ImageBitmap> {
  return createImageBitmap(new Blob([bytes as BlobPart])).catch(() => {
    throw new Error(`${path} is not a picture that this browser can read.`);
  });
}
