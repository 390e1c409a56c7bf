import type { Catalog, Kit, NamedFile } from 'basewright';
import { loadKit, type WorldViewOptions } from 'basewright/three';
import { strToU8, unzipSync } from 'fflate';
import { type Material, Mesh, Texture } from 'three';

/** What a plan has of a kit besides its items, which are in the world. */
export interface PlanKit {
  /** The kit file and its models, by their paths from the kit's folder. */
  files: readonly NamedFile[];
  looks: NonNullable<WorldViewOptions['items']>;
  rules?: Kit['rules'];
}

export interface OpenedKit extends PlanKit {
  name: string;
  catalog: Catalog;
}

/** Throws for any mistake in the kit, its rules or its models. */
export async function openKit(given: readonly NamedFile[]): Promise<OpenedKit> {
  const { kit, catalog, rules, items, files } = await loadKit(given);
  if (kit.items.length === 0) throw new Error(`${files[0].path} has no items.`);
  return { name: kit.name || 'Kit', catalog, rules, looks: items, files };
}

export function openZippedKit(zip: Uint8Array): Promise<OpenedKit> {
  return openKit(Object.entries(unzipSync(zip)).map(([path, bytes]) => ({ path, bytes })));
}

export async function openTimber(): Promise<OpenedKit> {
  const { default: timber } = await import('basewright/kits/timber');
  return openKit([{ path: 'timber.json', bytes: strToU8(JSON.stringify(timber)) }]);
}

/** Without models, a blob holds all that there is to see of a kit. */
export const hasModels = (kit: PlanKit | null): kit is PlanKit => kit !== null && kit.files.length > 1;

/** Frees what the models hold on the GPU. They can be drawn again afterwards. */
export function releaseModels({ looks }: PlanKit): void {
  for (const { object } of Object.values(looks)) {
    object?.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      const materials: Material[] = [part.material].flat();
      const textures = materials.flatMap(Object.values).filter((value) => value instanceof Texture);
      for (const held of [part.geometry, ...materials, ...textures]) held.dispose();
    });
  }
}
