// Rewrites the stock catalog from a table of item facts: node scripts/make-stock-catalog.mjs <items.json>
import { readFileSync, writeFileSync } from 'node:fs';
import { run } from './lib/shell.mjs';

/** @param {{ key: string, gameTier: string, material?: string }} item @returns {string} */
function armorTier({ key, gameTier, material }) {
  if (gameTier === 'low') return 'low';
  if (material === 'brick') return 'medium';
  return key === 'door_vault' ? 'vault' : 'high';
}

/** @param {object[]} rows @returns {string} */
const oneALine = (rows) => `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]`;

const [source] = process.argv.slice(2);
if (!source) {
  console.error('Usage: node scripts/make-stock-catalog.mjs <items.json>');
  process.exit(2);
}
const facts = JSON.parse(readFileSync(source, 'utf8'));
const tables = {
  items: [...facts.structures, ...facts.barricades].map((item) => ({
    ...item,
    gameTier: undefined,
    tier: armorTier(item),
  })),
  supplies: facts.supplies,
  weapons: [...facts.explosives, ...facts.heavyGuns],
};
const body = Object.entries(tables).map(([name, rows]) => `"${name}":${oneALine(rows)}`);
writeFileSync(new URL('../crate/src/catalog/stock/source.json', import.meta.url), `{${body.join(',\n')}}\n`);
run('cargo', 'test', '--lib', 'stock::tests::pack', '--', '--ignored');
