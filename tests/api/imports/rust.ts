import type { Graph, Sources } from './graph.js';
import { type Module, type Path, readModules, type Use } from './rust-modules.js';

/** A module, or an item that the module defines. */
interface Target {
  module: Module;
  isItem: boolean;
}

const rootOf = (module: Module): Module => (module.parent ? rootOf(module.parent) : module);

/** Follows imports and re-exports to the definition. A name can be both a module and an item. */
function lookUp(module: Module, name: string, following: Use[]): Target[] {
  const child = name === 'crate' ? rootOf(module) : name === 'super' ? module.parent : module.children.get(name);
  const uses = module.uses.filter((use) => !following.includes(use));
  const follow = (use: Use): Target[] => resolve(module, use.path, [...following, use]);
  const named = [
    ...(child ? [{ module: child, isItem: false }] : []),
    ...(module.items.has(name) ? [{ module, isItem: true }] : []),
    ...uses.filter((use) => use.name === name).flatMap(follow),
  ];
  if (named.length > 0) return named;
  return uses
    .filter((use) => use.name === '*')
    .flatMap((glob) =>
      follow(glob).flatMap((from) => (from.isItem ? [] : lookUp(from.module, name, [...following, glob]))),
    );
}

/** Empty for a path that leads out of the crate. */
function resolve(from: Module, path: Path, following: Use[] = []): Target[] {
  let targets: Target[] = [{ module: from, isItem: false }];
  for (const name of path.filter((part) => part !== 'self')) {
    const inside = targets.find(({ isItem }) => !isItem)?.module;
    if (!inside) break;
    targets = lookUp(inside, name, following);
    // A macro may have made the item.
    if (targets.length === 0 && inside !== from && !inside.uses.some((use) => use.name === name)) {
      return [{ module: inside, isItem: true }];
    }
  }
  return targets;
}

const isWithin = (module: Module | undefined, ancestor: Module): boolean =>
  module !== undefined && (module === ancestor || isWithin(module.parent, ancestor));

/**
 * An edge leads to the file that defines what is used. Declaring a child, or re-exporting from it, is no edge until the
 * parent's own code names the thing. A call of a method names no file, so it is not seen.
 */
export function rustGraph(sources: Sources, root: string): Graph {
  const graph: Graph = new Map();
  for (const module of readModules(sources, root)) {
    const imported = module.uses.flatMap(({ path, isReExport }) =>
      resolve(module, path).filter((target) => !(isReExport && isWithin(target.module, module))),
    );
    const mentioned = module.mentions.flatMap((path) => resolve(module, path));
    const files = [...imported, ...mentioned].filter(({ isItem }) => isItem).map((target) => target.module.file);
    graph.set(module.file, new Set([...(graph.get(module.file) ?? []), ...files].filter((to) => to !== module.file)));
  }
  return graph;
}
