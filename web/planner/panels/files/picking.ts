import { FILE_LIMIT, isMapFile, isRelevantFile, type NamedFile } from 'basewright';
import type { Report } from '../../state/status.js';

/** A file that the user gave, not read yet. */
export interface GivenFile {
  path: string;
  content: Blob;
}

export const isModelPart = (path: string): boolean => /\.(?:gltf|glb|bin|png|jpe?g|webp|avif|ktx2)$/i.test(path);

export const isJournal = (path: string): boolean => /\.bwld\.journal$/i.test(path);

/** What only a map is read for, such as its heights. */
export const isMapPart = (path: string): boolean => isMapFile(path) && !isRelevantFile(path);

/** Whether a file in a folder can be of use. */
export const canMatter = (path: string): boolean =>
  isRelevantFile(path) || isModelPart(path) || isJournal(path) || isMapFile(path);

/** Shows the browser's file chooser. */
export function chooseFiles(
  options: Partial<Pick<HTMLInputElement, 'accept' | 'multiple' | 'webkitdirectory'>>,
): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options);
  return new Promise((resolve) => {
    input.addEventListener('change', () => resolve([...(input.files ?? [])]));
    input.addEventListener('cancel', () => resolve([]));
    input.click();
  });
}

export const given = (file: File): GivenFile => ({ path: file.webkitRelativePath || file.name, content: file });

export async function readGiven(files: readonly GivenFile[], report?: Report): Promise<NamedFile[]> {
  // Checked here as well as in the core, so that a huge file is not read into memory only to be refused.
  const large = files.find(({ content }) => content.size > FILE_LIMIT);
  if (large) throw new Error(`${large.path} is larger than the ${FILE_LIMIT >> 20} MiB that can be opened.`);
  const read: NamedFile[] = [];
  for (const { path, content } of files) {
    if (read.length % 200 === 199) await report?.('Reading the files', read.length / files.length);
    read.push({ path, bytes: new Uint8Array(await content.arrayBuffer()) });
  }
  return read;
}

/** The files of a drop, with those inside its folders. It must be called during the event, when the drop can be read. */
export async function droppedFiles({ items }: DataTransfer): Promise<GivenFile[]> {
  const found = Array.from(items, (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? walk(entry) : file ? [given(file)] : [];
  });
  return (await Promise.all(found)).flat();
}

async function walk(entry: FileSystemEntry): Promise<GivenFile[]> {
  const path = entry.fullPath.slice(1);
  if (entry.isFile) {
    if (!canMatter(path)) return [];
    return [
      {
        path,
        content: await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: GivenFile[] = [];
  for (;;) {
    // A folder's entries come in batches, and an empty one ends them.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(walk))).flat());
  }
}
