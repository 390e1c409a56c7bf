/** Package functions that the planner calls and that are not released yet. Delete each as it arrives. */
import { type Catalog, type Item, type NamedFile, type Owner, type Problem, type Rules, World } from 'basewright';

const missing = (what: string): never => {
  throw new Error(`${what} is not available yet.`);
};
type Lines = { name: string; count: number }[];
type File = { version: number; onVehicles?: number };
export type Losses = { lossy?: boolean; dropPieces?: boolean };
export const findBases = (world: World): { pieces: Uint32Array; owners: { owner: Owner | null }[] }[] =>
  world.size > 0 ? [{ pieces: world.ids(), owners: [] }] : [];
export const billOfMaterials = (
  _: World,
  _ids?: readonly number[],
): Record<'supplies' | 'pieces' | 'withoutRecipe', Lines> => ({ supplies: [], pieces: [], withoutRecipe: [] });
export const billToCsv = (_: unknown): string => missing('CSV');
export const guessItems = (_: World): (Item & { confidence: number })[] => [];
export const summarize = (
  _: World,
): Record<'structures' | 'barricades' | 'floating' | 'duplicates' | 'unknown', number> & { owners: unknown[] } =>
  missing('A summary');
export const isRelevantFile = (_: string): boolean => true;
export const unpackArchives = (files: NamedFile[]): NamedFile[] => files;
export const findWorlds = (paths: string[]): { name: string; format: string }[] =>
  paths.map((name) => ({ name, format: 'blob' }));
export const openFiles = (
  [file]: NamedFile[],
  options: { name?: string | undefined; history: number; recover?: boolean; useBackup?: boolean },
) => ({
  world: World.load(file.bytes, { history: options.history }),
  name: file.path,
  format: 'blob' as string,
  modItems: 0,
  config: null as string | null,
  report: { problems: [] } as { structures?: File; barricades?: File; problems: Problem[] },
});
export const readModFiles = (
  _: NamedFile[],
  _options: object,
): { catalog: Catalog; modItems: number; rules?: Rules; config: string; problems: Problem[] } =>
  missing('Reading item files');
export const exportLosses = (_: World, _format: string): (Problem & { option: string })[] => missing('Export');
export const writeGameSave = (
  _: World,
  _options: object,
): { structures?: Uint8Array; barricades?: Uint8Array; problems: Problem[] } => missing('Export');
export const writeRegionFiles = (_: World, _options: object): { files: NamedFile[]; problems: Problem[] } =>
  missing('Export');
