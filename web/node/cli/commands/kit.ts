import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { BasewrightError, Catalog, checkKit, type Kit, World } from 'basewright';
import type { Command } from 'commander';
import { Failure } from '../../failure.js';
import { count, print, problemLines, section } from '../../terminal.js';
import { checkModels } from '../kit-models.js';

const FIELDS = ['$schema', 'name', 'rules', 'items'];

export function addKit(program: Command): void {
  program
    .command('kit')
    .description("check a kit's pieces, rules and models")
    .argument('<file>', "the kit's JSON file")
    .option('--json', 'print the result as JSON')
    .action(run);
}

function run(path: string, options: { json?: boolean }): void {
  const kit = readKit(path);
  const errors = mistakesIn(kit).map((message) => ({ message }));
  if (errors.length > 0) {
    const lines = [`${path} has ${count(errors.length, 'mistake')}:`, ...problemLines(errors)];
    throw new Failure('invalidArgument', lines.join('\n'), { errors });
  }
  const { name, rules = {}, items } = kit;
  const world = new World({ rules, catalog: Catalog.empty().with(items) });
  const warnings = [...checkKit(items), ...checkModels(items, dirname(path), world)];
  print(options, { name, items: items.length, warnings }, () => [
    `${name}: ${count(items.length, 'item')}, ${count(warnings.length, 'warning')}`,
    ...section('Warnings', problemLines(warnings)),
  ]);
}

function readKit(path: string): Kit {
  const bytes = readFileSync(path);
  const noKit = (cause: string): Failure => new Failure('wrongFormat', `${path} ${cause}`);
  if (!isUtf8(bytes)) throw noKit('is not UTF-8 text. Save it as UTF-8');
  const text = new TextDecoder().decode(bytes);
  let kit: Partial<Kit> | null;
  try {
    kit = JSON.parse(text);
  } catch (error) {
    const toLine = (_: string, position: string): string => `on line ${text.slice(0, +position).split('\n').length}`;
    const { message } = error as SyntaxError;
    throw noKit(`is not JSON: ${message.replace(/at position (\d+).*/, toLine).replaceAll(/\s+/g, ' ')}`);
  }
  if (!Array.isArray(kit?.items)) throw noKit('is not a kit: it has no list of "items"');
  return kit as Kit;
}

/** The core stops at the first mistake, so it is given one item at a time. */
function mistakesIn(kit: Kit): string[] {
  const keys = new Set<string>();
  const ofItems = kit.items.flatMap((item, index) => {
    const refused = refusalOf(() => Catalog.empty().with([item]));
    if (refused.length > 0) return refused.map((message) => message.replace('items[0]', `items[${index}]`));
    const isRepeated = keys.has(item.key);
    keys.add(item.key);
    return isRepeated ? [`item "${item.key}": an earlier item has the same key`] : [];
  });
  const unknown = Object.keys(kit).filter((field) => !FIELDS.includes(field));
  return [
    ...unknown.map((field) => `unknown field "${field}": a kit has name, rules and items`),
    ...(typeof kit.name === 'string' ? [] : ['name must be text']),
    ...refusalOf(() => new World({ rules: kit.rules ?? {} }).free()),
    ...ofItems,
  ];
}

function refusalOf(attempt: () => unknown): string[] {
  try {
    attempt();
    return [];
  } catch (error) {
    if (error instanceof BasewrightError) return [error.message];
    throw error;
  }
}
