/** Keeps the schema in step with the core: with its generated types, and with what it takes and refuses. */
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { Catalog, init, type Kit, World } from 'basewright';
import timber from 'basewright/kits/timber';
import { beforeAll, expect, test } from 'vitest';
import schema from '../../kits/kit.schema.json' with { type: 'json' };
import { projectPath } from '../support/paths.js';
import prototype from './prototype.json' with { type: 'json' };

beforeAll(() => init());

const validate = new Ajv2020({ allowUnionTypes: true, allErrors: true, verbose: true }).compile(schema);

const kindRules = { armor: { low: 1 }, weapons: { light: 1 }, decay: { after: 1, over: 1, scope: 'all' } };
/** It has an object of every kind that a kit can have. */
const SAMPLE = {
  name: 'Sample',
  rules: {
    preset: 'survival',
    overlap: 'free',
    grid: { edge: 6 },
    stability: { wood: { max: 9, min: 1, vertical: 0.1, horizontal: 0.2 } },
    ...kindRules,
    structures: kindRules,
    barricades: kindRules,
  },
  items: [
    {
      key: 'wall',
      health: 1,
      tier: 'low',
      recipe: { inputs: { wood: 1 }, makes: 1 },
      drops: { item: 'wood', min: 1, max: 2 },
      form: {
        solids: [{ center: [0, 0, 0], size: [1, 1, 1] }, timber.items[1].form?.solids[0]],
        corners: [{ at: [0, 0, 0], type: 'peg' }],
        slots: [{ type: 'door', center: [0, 0, 0], size: [1, 1] }],
      },
    },
    { key: 'door', health: 1, form: { solids: timber.items[0].form?.solids, opens: { hinge: [0, 0, 0], angle: 1 } } },
    { key: 'floor', health: 1, construct: 'floor' },
  ],
};

type Path = string[];
type Tree = Record<string, unknown>;

function* walk(value: unknown, path: Path = []): Generator<[Path, unknown]> {
  if (path.length > 0 && path[0] !== 'name') yield [path, value];
  if (value instanceof Object) for (const [key, child] of Object.entries(value)) yield* walk(child, [...path, key]);
}

/** The sample with one value changed, or left out. */
function changed(path: Path, value: unknown): Kit {
  const kit = JSON.parse(JSON.stringify(SAMPLE));
  const parent = path.slice(0, -1).reduce((tree: Tree, key) => tree[key] as Tree, kit);
  parent[path[path.length - 1]] = value;
  return JSON.parse(JSON.stringify(kit));
}

function refusalOf({ rules, items }: Kit): string {
  try {
    new World({ rules, catalog: Catalog.empty().with(items) }).free();
    return '';
  } catch (error) {
    return (error as Error).message;
  }
}

const values = [...walk(SAMPLE)];
const isRecord = (value: unknown): boolean => value instanceof Object && !Array.isArray(value);
/** Their keys are the kit's own words. */
const isTable = (path: Path): boolean => ['inputs', 'stability'].includes(path[path.length - 1]);
const objects = values.filter(([path, value]) => isRecord(value) && !isTable(path)).map(([path]) => path);

test.each([SAMPLE, timber, prototype])('the schema and the core accept $name', (kit) => {
  validate(kit);
  expect([validate.errors, refusalOf(kit as Kit)]).toEqual([null, '']);
});

test('the schema accepts the stock items', () => {
  validate({ name: 'Stock', items: Catalog.stock().items() });
  expect(validate.errors).toBeNull();
});

const declarations = readFileSync(projectPath('web/lib/wasm/basewright.d.ts'), 'utf8');

function fieldsOf(type: string): string[] {
  const body = new RegExp(`^export interface ${type}(?: extends (.*))? \\{((?:\\n .*)*)`, 'm');
  const [, parents, members] = body.exec(declarations) ?? [];
  const own = [...members.matchAll(/^ +(\w+)\??:/gm)].map(([, field]) => field);
  return [...own, ...(parents?.split(', ').flatMap(fieldsOf) ?? [])];
}

const { $defs } = schema;
test.each(
  Object.entries({
    Item: $defs.item,
    Recipe: $defs.item.properties.recipe,
    Drops: $defs.item.properties.drops,
    Form: $defs.form,
    FormSlot: $defs.form.properties.slots.items,
    Swing: $defs.form.properties.opens,
    Box: $defs.box,
    Rules: $defs.rules.anyOf[1],
    GridOverrides: $defs.rules.anyOf[1].properties?.grid,
    Material: $defs.strength,
    KindRules: $defs.kindRules,
    ArmorOverrides: $defs.armor,
    WeaponOverrides: $defs.weapons,
    DecayOverrides: $defs.decay,
  }),
)('the schema has the fields of %s', (type, definition) => {
  expect(Object.keys(definition?.properties ?? {}).sort()).toEqual(fieldsOf(type).sort());
});

test('both refuse a misspelt field, anywhere', () => {
  const kits = objects.map((path) => [path.join('.'), changed([...path, 'misspelt'], 1)] as const);
  expect(kits.filter(([, kit]) => validate(kit) || !refusalOf(kit)).map(([name]) => name)).toEqual([]);
});

test.each(['rules.preset', 'rules.overlap', 'rules.decay.scope', 'items.0.tier', 'items.2.construct'])(
  'both know the same words for %s',
  (name) => {
    const kit = changed(name.split('.'), 'misspelt');
    validate(kit);
    const ofSchema = validate.errors?.find(({ data }) => data === 'misspelt')?.params.allowedValues;
    expect(/one of (.*), not/.exec(refusalOf(kit))?.[1].split(', ')).toEqual(ofSchema);
  },
);

test('both refuse a value of the wrong type, anywhere', () => {
  const kits = values.map(([path]) => [path.join('.'), changed(path, true)] as const);
  expect(kits.filter(([, kit]) => validate(kit) || !refusalOf(kit)).map(([name]) => name)).toEqual([]);
});

test('the schema requires a field exactly where the core misses it', () => {
  const fields = objects.flatMap((path) => values.filter(([child]) => `${child.slice(0, -1)}` === `${path}`));
  const differing = fields.filter(([path]) => {
    const kit = changed(path, undefined);
    // An item without its form or construct is refused for being of no kind, which takes the core to tell.
    return !['form', 'construct'].includes(path[path.length - 1]) && validate(kit) === Boolean(refusalOf(kit));
  });
  expect(differing.map(([path]) => path.join('.'))).toEqual([]);
});
