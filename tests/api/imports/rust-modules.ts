/** Reads a crate into its modules: what each defines, imports and names. Test code is left out. */
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { Language, type Node, Parser } from 'web-tree-sitter';
import type { Sources } from './graph.js';

/** `crate::world::World` is `['crate', 'world', 'World']`. */
export type Path = string[];

export interface Use {
  path: Path;
  /** What it is called here; `*` for a glob. */
  name: string;
  isReExport: boolean;
}

export interface Module {
  file: string;
  parent?: Module;
  children: Map<string, Module>;
  items: Set<string>;
  uses: Use[];
  /** The paths and single names in its code, outside of `use`. */
  mentions: Path[];
}

await Parser.init();
const grammar = createRequire(import.meta.url).resolve('tree-sitter-rust/tree-sitter-rust.wasm');
const parser = new Parser().setLanguage(await Language.load(grammar));

const TEST_ONLY = /^#\[cfg\((all\()?test\b/;
const NOT_CODE = /comment$|string_literal$|^visibility_modifier$/;
const NAME = /^\$?(r#)?[a-z_]\w*$/i;

/** Every module that `root`, the crate's `lib.rs`, leads to. */
export function readModules(sources: Sources, root: string): Module[] {
  const modules: Module[] = [];

  function parse(file: string): Node {
    const tree = parser.parse(sources[file]);
    if (!tree) throw new Error(`${file} could not be parsed.`);
    return tree.rootNode;
  }

  function read(body: Node, file: string, folder: string, parent?: Module): Module {
    const module: Module = { file, parent, children: new Map(), items: new Set(), uses: [], mentions: [] };
    modules.push(module);
    const tokens: string[] = [];
    const visit = (node: Node): void => {
      if (node.type === 'mod_item') readChild(node, module, folder);
      else if (node.type === 'use_declaration') module.uses.push(...usesIn(node));
      else if (node.childCount === 0) tokens.push(node.text);
      else codeIn(node).forEach(visit);
    };
    for (const item of codeIn(body)) {
      visit(item);
      for (const name of namesDefinedBy(item)) module.items.add(name);
    }
    module.mentions = pathsIn(tokens);
    return module;
  }

  function readChild(declaration: Node, parent: Module, parentFolder: string): void {
    const name = declaration.childForFieldName('name')?.text ?? '';
    const folder = `${parentFolder}/${name}`;
    const body = declaration.childForFieldName('body');
    const file = body ? parent.file : [`${folder}.rs`, `${folder}/mod.rs`].find((path) => path in sources);
    if (!file) throw new Error(`${parent.file}: found no file for mod ${name}.`);
    parent.children.set(name, read(body ?? parse(file), file, folder, parent));
  }

  read(parse(root), root, posix.dirname(root));
  return modules;
}

/** The node's children, less comments, strings and what only tests compile. */
function codeIn(node: Node): Node[] {
  let isTestOnly = false;
  return node.children.filter((child) => {
    if (NOT_CODE.test(child.type)) return false;
    if (child.type === 'attribute_item') isTestOnly ||= TEST_ONLY.test(child.text);
    const isCode = !isTestOnly;
    if (child.type !== 'attribute_item') isTestOnly = false;
    return isCode;
  });
}

/** A macro's arguments and an `extern` block are not parsed into items, so there the keyword has to tell. */
function namesDefinedBy(item: Node): string[] {
  const name = item.childForFieldName('name');
  if (name) return item.type === 'mod_item' ? [] : [name.text];
  if (!/^(macro_invocation|expression_statement|foreign_mod_item)$/.test(item.type)) return [];
  return [...item.text.matchAll(/\b(?:struct|enum|type|static|const|fn) (\w+)/g)].map(([, defined]) => defined);
}

function usesIn(declaration: Node): Use[] {
  const isReExport = declaration.firstChild?.type === 'visibility_modifier';
  const expand = (node: Node | null, prefix: Path): Use[] => {
    if (!node || NOT_CODE.test(node.type)) return [];
    if (node.type === 'use_list') return node.namedChildren.flatMap((child) => expand(child, prefix));
    const isGroup = node.type === 'scoped_use_list';
    const written = isGroup || node.type === 'use_as_clause' ? node.childForFieldName('path') : node;
    const path = [...prefix, ...(written?.text.split('::') ?? [])].filter((part, at) => at === 0 || part !== 'self');
    if (isGroup) return expand(node.childForFieldName('list'), path);
    const name = node.childForFieldName('alias')?.text ?? path[path.length - 1];
    return [{ path: name === '*' ? path.slice(0, -1) : path, name, isReExport }];
  };
  return expand(declaration.childForFieldName('argument'), []);
}

/** Paths are found among the tokens, and not in the tree, so that those inside macros count too. */
function pathsIn(tokens: string[]): Path[] {
  return tokens.flatMap((token, at) => {
    const isMember = ['.', '::', 'fn'].includes(tokens[at - 1]) || tokens[at + 1] === ':';
    if (!NAME.test(token) || isMember) return [];
    const path = [token.replace('$crate', 'crate')];
    for (let next = at + 1; tokens[next] === '::' && NAME.test(tokens[next + 1]); next += 2)
      path.push(tokens[next + 1]);
    return [path];
  });
}
