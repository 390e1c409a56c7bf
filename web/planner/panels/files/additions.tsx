import { type NamedFile, readModFiles } from 'basewright';
import { LocalSession } from '../../state/session.js';
import { count } from '../../state/text.js';
import { ask } from '../controls/Dialog.js';
import type { Workbench } from '../workbench.js';
import { levelAlone } from './level.js';
import type { GivenFile } from './picking.js';
import { ProblemsDialog } from './ReportDialog.js';

/** Gives the open plan the item files, config, map, groups and vehicles among the files. False if there are none. */
export async function addToPlan({ planner }: Workbench, read: NamedFile[], given: GivenFile[]): Promise<boolean> {
  const ofLevel = await levelAlone(read, given);
  if (!ofLevel) return true;
  const { world } = planner;
  const level = planner.level.peek();
  const { map, groups, vehicles } = ofLevel.found;
  const { catalog, modItems, modWeapons, config, ...mods } = readModFiles(read, {
    catalog: world.catalog,
    anyName: true,
  });
  // A map's own config has only a few settings, and must not take the place of the server's.
  const rules = map && (!level || level.config) ? null : mods.rules;
  const problems = [...ofLevel.problems, ...mods.problems];

  const loaded = [
    modItems > 0 && count(modItems, 'mod item'),
    modWeapons > 0 && count(modWeapons, 'mod weapon'),
    rules && `the rules in ${config}`,
    level && map && `the map ${map.name}`.trim(),
    level && groups && `the names of ${count(groups.length, 'group')}`,
    level && vehicles && `the places of ${count(vehicles.length, 'vehicle')}`,
  ].filter((part) => typeof part === 'string');
  if (loaded.length === 0) {
    if (map || groups || vehicles) throw new Error('These files belong to a server’s save. Open that save first.');
    if (ofLevel.problems[0]) throw new Error(ofLevel.problems[0].message);
    return false;
  }
  if (!(planner.session.peek() instanceof LocalSession))
    throw new Error('A shared world’s items and rules are its server’s.');
  if (modItems + modWeapons > 0) world.setCatalog(catalog);
  if (rules) world.setRules(rules);
  if (map && !map.terrain && level?.map?.terrain) world.setTerrain(null);
  if (level) planner.level.value = { ...level, ...ofLevel.found, config: rules ? config : level.config };

  const summary = `This plan now has ${new Intl.ListFormat('en-GB').format(loaded)}.`;
  if (problems.length > 0)
    ask(() => <ProblemsDialog title="Some files could not be used" summary={summary} problems={problems} />);
  else planner.status.notify(summary);
  return true;
}
