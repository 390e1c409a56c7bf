import { invalid } from './arguments.js';
import { anyEngine, type Engine, engineOf, fullEngine } from './engines.js';
import type { NamedFile } from './types.js';
import type { CatalogHandle, Item, Problem, Weapon } from './wasm/basewright.js';

let stock: Catalog | undefined;

/** A set of item definitions. It is immutable, and needs no freeing. */
export class Catalog {
  readonly #handle: CatalogHandle;
  /** Its items in the other wasm module, where both are loaded. */
  #twin: CatalogHandle | undefined;

  private constructor(handle: CatalogHandle) {
    if (!engineOf(handle, 'CatalogHandle')) throw invalid('start from Catalog.stock() or Catalog.empty()');
    this.#handle = handle;
  }

  /** @internal */
  static around(handle: CatalogHandle): Catalog {
    return new Catalog(handle);
  }

  /** @internal */
  static handleOf(catalog: Catalog, engine: Engine = fullEngine()): CatalogHandle {
    if (!(catalog instanceof Object && #handle in catalog)) throw invalid('catalog must be a Catalog');
    if (engineOf(catalog.#handle, 'CatalogHandle') === engine) return catalog.#handle;
    catalog.#twin ??= engine.CatalogHandle.empty().with(catalog.items());
    return catalog.#twin;
  }

  /** The stock structures and barricades. `basewright/core` has none. */
  static stock(): Catalog {
    stock ??= new Catalog(fullEngine().CatalogHandle.stock());
    return stock;
  }

  /** A catalog with nothing in it. */
  static empty(): Catalog {
    return new Catalog(anyEngine().CatalogHandle.empty());
  }

  /** This catalog and more items. A new item takes over its key, GUID and legacy id from an older one. */
  with(items: readonly Item[]): Catalog {
    return new Catalog(this.#handle.with(items));
  }

  /** This catalog and the items that a mod's files define. A bad file is reported, and doesn't stop the rest. */
  withItemFiles(files: readonly NamedFile[]): { catalog: Catalog; problems: Problem[] } {
    const { catalog, problems } = Catalog.handleOf(this).withItemFiles(files);
    return { catalog: new Catalog(catalog), problems };
  }

  /** Finds an item by its key, its GUID or its legacy id. */
  get(keyGuidOrLegacyId: string | number): Item | undefined {
    return this.#handle.get(keyGuidOrLegacyId);
  }

  /** Every item that can be placed. */
  items(): Item[] {
    return this.#handle.items();
  }

  /** The explosives and heavy guns. */
  weapons(): Weapon[] {
    return this.#handle.weapons();
  }
}

/** Warns of what is legal in a kit but useless, such as a piece that can attach to nothing. A mistake throws. */
export function checkKit(items: readonly Item[]): Problem[] {
  return Catalog.handleOf(Catalog.empty().with(items), anyEngine()).warnings();
}
