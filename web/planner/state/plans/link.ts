import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';

/** Browsers take longer addresses, but few mail and chat programs do. It also bounds what a link can unpack to. */
export const LONGEST_LINK = 32_000;
/** No world this large packs into a link, so it is refused without trying. */
const LARGEST_BLOB = 2 << 20;
const VERSION = '1';

export interface LinkedPlan {
  name: string;
  blob: Uint8Array;
}

/** The fragment `#name=<name>&plan=1.<deflated blob, base64url>`, or null if the plan is too large for a link. */
export function toFragment({ name, blob }: LinkedPlan): string | null {
  if (blob.length > LARGEST_BLOB) return null;
  const base64 = btoa(strFromU8(deflateSync(blob, { level: 9 }), true));
  const data = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  const fragment = `#${new URLSearchParams({ name, plan: `${VERSION}.${data}` })}`;
  return fragment.length > LONGEST_LINK ? null : fragment;
}

/** Also true of a link that was cut before its plan begins. */
export function isPlanLink(fragment: string): boolean {
  const fields = new URLSearchParams(fragment.slice(1));
  return fields.has('plan') || fields.has('name') || (fragment.length > 1 && '#name'.startsWith(fragment));
}

export function fromFragment(fragment: string): LinkedPlan {
  if (fragment.length > LONGEST_LINK) throw new Error('This link is longer than any that the planner makes.');
  const fields = new URLSearchParams(fragment.slice(1));
  // Mail programs wrap long links, and links pick up full stops and brackets from the text around them.
  const plan = fields.get('plan')?.replace(/\s/g, '') ?? '';
  const [, version, data = ''] = /^(\d+)\.([\w-]*)/.exec(plan) ?? [];
  if (version && version !== VERSION) throw new Error('This link was made by a newer version of the planner.');
  const blob = unpack(data);
  if (!blob?.length || blob.length > LARGEST_BLOB)
    throw new Error('This link is incomplete or damaged. Ask for it again, or for the plan as a file.');
  return { name: fields.get('name') || 'Shared plan', blob };
}

function unpack(data: string): Uint8Array | null {
  try {
    return inflateSync(strToU8(atob(data.replaceAll('-', '+').replaceAll('_', '/')), true));
  } catch {
    return null;
  }
}
