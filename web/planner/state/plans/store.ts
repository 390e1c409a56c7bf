import type { NamedFile, Placement } from 'basewright';
import { createStore, del, delMany, getMany, keys, promisifyRequest, set } from 'idb-keyval';
import type { Level } from '../level.js';

/** The layout of the records below. A change needs a new number, a migration and a golden file. */
const VERSION = 1;

export interface PlanInfo {
  id: string;
  name: string;
  pieces: number;
  /** Unix milliseconds. */
  savedAt: number;
  /** Counts the writes, so that a tab notices when another has written since it read. 0 until first stored. */
  writes: number;
}

export interface Prefab {
  id: string;
  name: string;
  placements: Placement[];
}

type Versioned<T> = T & { version: number };

const database = createStore('basewright', 'planner');

/** `crypto.randomUUID` would do, but pages served over plain HTTP on a LAN lack it. */
export const newId = (): string => crypto.getRandomValues(new BigUint64Array(1)).join('');

function list<T>(kind: 'plan' | 'prefab'): Promise<Versioned<T>[]> {
  return database('readonly', (store) => promisifyRequest(store.getAll(IDBKeyRange.bound(`${kind}:`, `${kind};`))));
}

/** The most recently saved comes first. */
export async function listPlans(): Promise<PlanInfo[]> {
  return (await list<PlanInfo>('plan')).sort((a, b) => b.savedAt - a.savedAt);
}

const keysOf = (id: string): string[] => [`plan:${id}`, `world:${id}`, `kit:${id}`, `level:${id}`];

interface StoredPlan {
  info: PlanInfo;
  blob: Uint8Array;
  kit?: NamedFile[];
  level?: Level;
}

export async function readPlan(id: string): Promise<StoredPlan> {
  const records = await getMany(keysOf(id), database);
  const [info, blob, kit, level] = records as [Versioned<PlanInfo>?, Uint8Array?, NamedFile[]?, Level?];
  if (!info) throw new Error('That plan has been deleted.');
  if (info.version !== VERSION || !blob) throw new Error(`“${info.name}” was saved by a newer version of the planner.`);
  return { info, blob, kit, level };
}

/** The plans that are servers' saves. */
export async function listSaves(): Promise<PlanInfo[]> {
  const stored = await keys(database);
  return (await listPlans()).filter(({ id }) => stored.includes(`level:${id}`));
}

/** A map is large, so it is not written again with every edit. */
export const writeLevel = (id: string, level: Level): Promise<void> => set(`level:${id}`, level, database);

interface KitFiles {
  files: readonly NamedFile[];
  /** Models are large, so they are not written again with every edit. */
  isNew: boolean;
}

/** Stores the plan and returns its new record, or returns null if another tab has written it since `info` was read. */
export function writePlan(info: PlanInfo, blob: Uint8Array, kit: KitFiles | null): Promise<PlanInfo | null> {
  return database('readwrite', async (store) => {
    const stored = await promisifyRequest<PlanInfo | undefined>(store.get(`plan:${info.id}`));
    if (stored && stored.writes !== info.writes) return null;
    const next = { ...info, version: VERSION, savedAt: Date.now(), writes: info.writes + 1 };
    store.put(blob, `world:${info.id}`);
    if (kit && (kit.isNew || !stored)) store.put(kit.files, `kit:${info.id}`);
    store.put(next, `plan:${info.id}`);
    // Otherwise the browser commits only once this page has handled each result, and the tab may be gone by then.
    store.transaction.commit();
    await promisifyRequest(store.transaction);
    return next;
  });
}

/** Asks the browser not to clear the store when it runs short of room. It may say no, and plain HTTP cannot ask. */
export function askToPersist(): void {
  navigator.storage?.persist().catch(() => {});
}

export const deletePlan = (id: string): Promise<void> => delMany(keysOf(id), database);

export async function listPrefabs(): Promise<Prefab[]> {
  const prefabs = (await list<Prefab>('prefab')).filter(({ version }) => version === VERSION);
  return prefabs.sort((a, b) => a.name.localeCompare(b.name));
}

export const writePrefab = (prefab: Prefab): Promise<void> =>
  set(`prefab:${prefab.id}`, { ...prefab, version: VERSION }, database);

export const deletePrefab = (id: string): Promise<void> => del(`prefab:${id}`, database);

/** Why a write failed, for the user. */
export function describeFailure(error: unknown): string {
  const full = error instanceof DOMException && error.name === 'QuotaExceededError';
  return full ? 'The browser’s storage is full.' : 'The browser’s storage cannot be written to.';
}
