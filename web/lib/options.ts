import { asObject } from './arguments.js';
import { Catalog } from './catalog.js';
import { type Engine, fullEngine, loaded } from './engines.js';
import type { Terrain, TerrainFunction } from './types.js';
import type { Aabb, CatalogHandle, Preset, Rules } from './wasm/basewright.js';

/** How to set up a world. */
export interface WorldOptions {
  /** A preset, or what differs from one. Default: `survival`. */
  rules?: Preset | Rules | undefined;
  /** Default: the stock catalog, or in `basewright/core` an empty one. */
  catalog?: Catalog | undefined;
  /** Default: flat, at height 0. */
  terrain?: Terrain | TerrainFunction | undefined;
  /** Where pivots may be. Default: ±4096 in x and z, ±1024 in y. */
  bounds?: Aabb | undefined;
  /** Seeds the generator that drops are drawn from. Default: 0. */
  seed?: number | undefined;
  /** The clock's first reading, in seconds. Default: 0. */
  time?: number | undefined;
  /** No new piece gets a lower id. With `fromRecords`, it keeps the ids of removed pieces from coming back. */
  nextId?: number | undefined;
  /** Undo steps to keep. Default: 0. */
  history?: number | undefined;
}

/** @internal */
export function expandPreset(rules: Preset | Rules | undefined): Rules | undefined {
  return typeof rules === 'string' ? { preset: rules } : rules;
}

/** @internal Parts options into plain data for the core, and their catalog. */
export function splitOptions(
  options: WorldOptions = {},
  engine: Engine = fullEngine(),
): [fields: object, catalog: CatalogHandle] {
  const {
    catalog = engine === loaded.full ? Catalog.stock() : Catalog.empty(),
    rules,
    ...fields
  } = asObject(options, 'options');
  return [rules === undefined ? fields : { ...fields, rules: expandPreset(rules) }, Catalog.handleOf(catalog, engine)];
}
