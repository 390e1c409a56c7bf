import { Catalog, type PieceId, planRaid, type RaidPlan, type RaidStep, type Vec3, type World } from 'basewright';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { misuse } from '../../failure.js';
import { count, formatNumber, print, section, table } from '../../terminal.js';
import { type AnalysisOptions, analysisCommand, billRows, guessNote, openSubject, pieceCells } from '../analysis.js';
import { numberList, positiveNumber } from '../numbers.js';

interface Options extends AnalysisOptions {
  target?: PieceId | Vec3;
  listWeapons?: boolean;
  weapon?: Record<string, number>;
  destroy?: boolean;
  effort?: number;
}

export function addRaid(program: Command): void {
  analysisCommand(program, 'raid', 'find the cheapest way in from outside')
    .option('--target <id or x,y,z>', 'a piece or a place; "basewright leaks" lists some', parseTarget)
    .option('--weapon <key[=price]>', 'a weapon at hand; can be repeated (default: all, at 1 a use)', addWeapon)
    .addOption(new Option('--list-weapons', "list the weapons, with the server's own").conflicts('target'))
    .option('--map <folder>', "the map's folder, so that its terrain gives cover")
    .option('--destroy', 'break the target open too')
    .option('--effort <times>', 'search this many times as long, up to 1000', positiveNumber)
    .action(run);
}

function parseTarget(text: string): PieceId | Vec3 {
  const numbers = numberList(text.replace(/^#/, '')) ?? [];
  if (numbers.length === 3) return [numbers[0], numbers[1], numbers[2]];
  if (numbers.length === 1 && Number.isInteger(numbers[0])) return numbers[0];
  throw new InvalidArgumentError("It must be a piece's id, or x,y,z.");
}

function addWeapon(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const [key, ...price] = text.split('=');
  return { ...earlier, [key]: price.length > 0 ? positiveNumber(price.join('=')) : 1 };
}

async function run(path: string, options: Options): Promise<void> {
  const { target, weapon: prices, destroy, effort } = options;
  if (target === undefined && !options.listWeapons)
    throw misuse('Say what to raid with --target, or give --list-weapons');
  const subject = await openSubject(path, options);
  const { world, guessed } = subject;
  if (target === undefined) return listWeapons(world, options);
  const plan = planRaid(world, target, { weapons: prices && Object.keys(prices), prices, destroy, effort });
  print(options, { guessed, plan }, () => [
    ...(plan ? planLines(world, plan) : ['No way in was found with these weapons.']),
    ...guessNote(subject),
  ]);
}

function listWeapons({ catalog }: World, options: Options): void {
  const weapons = (catalog.weapons().length > 0 ? catalog : Catalog.stock()).weapons();
  const rows = weapons.map((each) => [
    each.key,
    each.name,
    each.structureDamage,
    each.barricadeDamage,
    each.radius ?? '',
  ]);
  print(options, { weapons }, () => [
    `${count(weapons.length, 'weapon')}, with the damage of one use before armor`,
    '',
    ...table([['Key', 'Name', 'To structures', 'To barricades', 'Blast radius'], ...rows]),
  ]);
}

function planLines(world: World, { steps, cost, exact, bill }: RaidPlan): string[] {
  if (steps.length === 0) return ['Raiders can walk in without breaking anything.'];
  const row = ({ id, weapon, count: uses, removed }: RaidStep, index: number) => {
    const others = removed.filter((other) => other !== id).length;
    const effects = [!removed.includes(id) && 'weakens it', others > 0 && `takes ${count(others, 'other piece')}`];
    return [`${index + 1}.`, uses, weapon, ...pieceCells(world, id), effects.filter(Boolean).join(', ')];
  };
  const verdict = exact ? 'The search ruled out every cheaper plan.' : 'A higher --effort may find a cheaper plan.';
  return [
    `Cost: ${formatNumber(cost)}. ${verdict}`,
    ...section('Steps', table(steps.map(row))),
    ...section('Blasts and shots', billRows(bill.pieces)),
    ...section('Raw supplies, for those with a recipe', billRows(bill.supplies)),
  ];
}
