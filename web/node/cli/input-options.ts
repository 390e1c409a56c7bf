import { type Command, Option } from 'commander';

export const INPUT_HELP = 'a .bwld or .json file, a save file, a level folder, a server folder or a zip of one';

export const DATABASE_HELP = 'take the world from PostgreSQL; the input is then its id';

export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Adds the options of every command that opens a world. */
export function withInputOptions(command: Command): Command {
  const difficulty = new Option(
    '--difficulty <name>',
    "the server's mode (default: that of Commands.dat, or 'Normal')",
  );
  return command
    .option('--items <folder>', "a folder of mods' item files; can be repeated", collect)
    .option('--config <file>', "the server's Config.txt or Config.json")
    .addOption(difficulty.choices(['Easy', 'Normal', 'Hard']))
    .option('--level <name>', 'the map to open (default: that of Commands.dat)')
    .option('--json', 'print the result as JSON');
}

export const EARLIER_HELP = `${INPUT_HELP}, or a backup such as Structures.dat~`;

/** The same for a command with two inputs. `first` is what its usage calls the first. */
export function withPairOptions(command: Command, first: string): Command {
  return withInputOptions(command).option('--from-level <name>', `the map to open in ${first}, if it is another`);
}
