/** A server writes changes to a journal beside its `.bwld` file, which the planner does not read. */
import type { Problem } from 'basewright';
import { unzipSync } from 'fflate';
import { type GivenFile, isJournal } from './picking.js';

/** A journal of this size has no changes. */
const HEADER_BYTES = 21;

/** The warning for the file at this path, if a journal with changes was given beside it. */
export async function journalProblems(path: string, given: readonly GivenFile[]): Promise<Problem[]> {
  const sizes = new Map(given.map((file) => [file.path, file.content.size]));
  const zip = given.find((file) => path.startsWith(`${file.path}/`));
  if (zip) {
    unzipSync(new Uint8Array(await zip.content.arrayBuffer()), {
      filter({ name, originalSize }) {
        if (isJournal(name)) sizes.set(`${zip.path}/${name}`, originalSize);
        return false;
      },
    });
  }
  if ((sizes.get(`${path}.journal`) ?? 0) <= HEADER_BYTES) return [];
  const name = path.replace(/.*\//, '');
  return [{ message: `${name}.journal holds later changes, which are not in this plan. ${toSeeAll(name)}` }];
}

export const toSeeAll = (name: string): string => `To see them, run: basewright planner ${name}`;
