/** The browser needs the object URL only until the download has begun. */
const KEEP_URL_MS = 10_000;

/** Hands a file to the browser's downloads. The browser replaces characters that a file name cannot have. */
export function download(name: string, content: Blob | Uint8Array | ArrayBuffer | string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content instanceof Blob ? content : new Blob([content as BlobPart]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}
