import { readdirSync, readFileSync } from 'node:fs';
import { sep } from 'node:path';
import { projectPath } from '../../support/paths.js';

/** The text of each file, by its path. */
export type Sources = Record<string, string>;

/** The files that each file depends on. */
export type Graph = Map<string, Set<string>>;

/** From the bottom up. A layer lists folders, or files less their extension, that know nothing of each other. */
export type Layers = readonly (readonly string[])[];

export function sourcesIn(folder: string, pattern: RegExp): Sources {
  const names = readdirSync(projectPath(folder), { recursive: true, encoding: 'utf8' });
  const paths = names.map((name) => `${folder}/${name.replaceAll(sep, '/')}`).filter((path) => pattern.test(path));
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(projectPath(path), 'utf8')]));
}

const edgesOf = (graph: Graph): [from: string, to: string][] =>
  [...graph].flatMap(([from, targets]) => [...targets].map((to): [string, string] => [from, to]));

/** The shortest circle through each file that is on one, as "a -> b -> a". */
export function circlesIn(graph: Graph): string[] {
  const circles = [...graph.keys()].flatMap((file) => {
    const circle = shortestCircle(graph, file);
    if (!circle) return [];
    const first = circle.indexOf(circle.toSorted()[0]);
    return [[...circle.slice(first), ...circle.slice(0, first + 1)].join(' -> ')];
  });
  return [...new Set(circles)].sort();
}

function shortestCircle(graph: Graph, start: string): string[] | undefined {
  const routes = new Map([[start, [start]]]);
  for (const [file, route] of routes) {
    for (const next of graph.get(file) ?? []) {
      if (next === start) return route;
      if (!routes.has(next)) routes.set(next, [...route, next]);
    }
  }
  return undefined;
}

/** The edges that go up or sideways, as "a -> b". A file that is in no layer is an error. */
export function edgesAgainst(layers: Layers, root: string, graph: Graph): string[] {
  const parts = layers.flatMap((names, level) => names.map((name) => ({ path: `${root}/${name}`, level })));
  const deepestFirst = parts.toSorted((a, b) => b.path.length - a.path.length);
  const partOf = (file: string) => {
    const part = deepestFirst.find(({ path }) => file.startsWith(`${path}/`) || file.startsWith(`${path}.`));
    if (!part) throw new Error(`${file} is in no layer. Add its folder to the table.`);
    return part;
  };
  return edgesOf(graph)
    .filter((files) => files.every((file) => file.startsWith(`${root}/`)))
    .filter(([from, to]) => partOf(from) !== partOf(to) && partOf(from).level <= partOf(to).level)
    .map((edge) => edge.join(' -> '));
}
