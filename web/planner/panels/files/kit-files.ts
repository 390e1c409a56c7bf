/** Picks a kit and its models out of whatever files were given. */
import { FILE_LIMIT, type NamedFile } from 'basewright';
import { type UnzipFileInfo, unzipSync } from 'fflate';
import { type GivenFile, isModelPart } from './picking.js';

/** Windows PowerShell saves text as UTF-16, whose other bytes are zero where it matters here. */
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes).replaceAll('\0', '');

/** It goes by the text, so that a kit with a typing mistake is still known for one, and is told what is wrong. */
export function findKitFiles(files: readonly NamedFile[]): NamedFile[] {
  return files.filter(({ path, bytes }) => {
    if (!/(?<!\.schema)\.json$/i.test(path) || !/^[^[{]*\{/.test(textOf(bytes.subarray(0, 256)))) return false;
    const text = textOf(bytes);
    return /"items"\s*:/.test(text) && (files.length === 1 || /"(?:form|model|construct)"\s*:/.test(text));
  });
}

/** The kit file, and whatever in its folder may be a part of a model. The folder may be in a zip. */
export async function gatherKit(kit: NamedFile, given: readonly GivenFile[]): Promise<NamedFile[]> {
  const folder = kit.path.replace(/[^/]*$/, '');
  const found = [kit];
  let total = 0;
  const takes = (path: string, size: number): boolean => {
    if (!path.startsWith(folder) || !isModelPart(path)) return false;
    total += size;
    if (total > FILE_LIMIT)
      throw new Error(`Its folder holds more than the ${FILE_LIMIT >> 20} MiB that can be opened.`);
    return true;
  };
  for (const { path, content } of given) {
    if (takes(path, content.size)) found.push({ path, bytes: new Uint8Array(await content.arrayBuffer()) });
    if (!kit.path.startsWith(`${path}/`)) continue;
    const filter = ({ name, originalSize }: UnzipFileInfo): boolean => takes(`${path}/${name}`, originalSize);
    const entries = unzipSync(new Uint8Array(await content.arrayBuffer()), { filter });
    found.push(...Object.entries(entries).map(([name, bytes]) => ({ path: `${path}/${name}`, bytes })));
  }
  return found;
}
