import { posix } from 'node:path';
import { type ESTree, parseSync, Visitor } from 'vite';
import tsconfig from '../../../tsconfig.json' with { type: 'json' };
import type { Graph, Sources } from './graph.js';

/** The source of each of the package's entry points, by the name that users import. */
const ENTRY_POINTS = new Map(
  Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => [name, posix.normalize(source)]),
);

/** What a file imports or re-exports, at once or later, for its values or only for its types. */
export function specifiersIn(path: string, text: string): string[] {
  const { program, errors } = parseSync(path, text);
  if (errors.length > 0) throw new Error(`${path}: ${errors[0].message}`);
  const found: string[] = [];
  const note = ({ source }: { source: ESTree.Expression | null }): void => {
    if (source?.type === 'Literal') found.push(String(source.value));
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    TSImportType: note,
  }).visit(program);
  return found;
}

export const resolveFrom = (path: string, specifier: string): string => posix.join(posix.dirname(path), specifier);

export function typeScriptGraph(sources: Sources): Graph {
  const filesFor = (path: string, specifier: string): string[] => {
    const named = specifier.startsWith('.') ? resolveFrom(path, specifier) : (ENTRY_POINTS.get(specifier) ?? '');
    return [named, named.replace(/\.js$/, '.ts'), named.replace(/\.js$/, '.tsx')].filter((file) => file in sources);
  };
  return new Map(
    Object.entries(sources).map(([path, text]) => [
      path,
      new Set(specifiersIn(path, text).flatMap((specifier) => filesFor(path, specifier))),
    ]),
  );
}
