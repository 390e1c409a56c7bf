import type { Opened } from 'basewright';

/** What every save is called, and so tells none from another. */
const GENERIC = /^(?:\.|level|servers|kit|(?:structures|barricades)(?:[\W_\d]|backup|copy|dat)*)$/i;

/** What to call the plan: its file or its map, after the server if the path names that. */
export function planName({ name, format }: Pick<Opened, 'name' | 'format'>, today = new Date()): string {
  const parts = name
    .replace(/ \(region files\)$/, '')
    .split('/')
    .map((part) => part.replace(/\.(?:bwld|json|zip|dat)$/i, ''));
  const isTelling = (part = ''): boolean => part !== '' && !GENERIC.test(part);
  const last = parts.findLastIndex((part) => isTelling(part));
  if (last < 0) {
    const day = today.toLocaleDateString('en-US', { dateStyle: 'medium' });
    return `${format === 'blob' ? 'Plan' : 'Game save'} opened ${day}`;
  }
  const server = /^level$/i.test(parts[last - 1] ?? '') ? parts[last - 2] : undefined;
  return isTelling(server) ? `${server}, ${parts[last]}` : (parts[last] ?? name);
}
