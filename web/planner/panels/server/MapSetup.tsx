import { batch } from '@preact/signals';
import { FileUp, FolderOpen, Maximize, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { count, formatNumber } from '../../state/text.js';
import { Button, Checkbox, Facts, Section } from '../controls/controls.js';
import { chooseAndOpen } from '../files/opening.js';
import { useWorkbench } from '../workbench.js';

export function MapSetup(): VNode | null {
  const workbench = useWorkbench();
  const { planner } = workbench;
  const level = planner.level.value;
  if (!level) return null;
  const { map, groups, vehicles } = level;
  const remove = (): void =>
    batch(() => {
      planner.level.value = { ...level, map: null };
      planner.world.setTerrain(null);
    });
  function showAll(half: number): void {
    const height = planner.target.value[1];
    planner.frameBox([-half * 0.7, height, -half * 0.7], [half * 0.7, height, half * 0.7]);
  }
  return (
    <Section title="The map and its terrain">
      <Facts
        rows={[
          ['Map', map ? `${map.name || 'Unnamed'}, ${formatNumber(map.size)} m across` : 'None'],
          ['Groups.dat', groups.length > 0 ? count(groups.length, 'group') : 'None'],
          ['Vehicles.dat', vehicles.length > 0 ? count(vehicles.length, 'vehicle') : 'None'],
        ]}
      />
      <p class="muted">
        The map’s folder is the one with Level.dat, in Maps or among the workshop’s downloads. Choose it, or drop it on
        the page. So too for Groups.dat and Vehicles.dat.
      </p>
      <div class="row">
        <Button icon={FolderOpen} onClick={() => chooseAndOpen(workbench, 'folder')}>
          Choose a folder
        </Button>
        <Button icon={FileUp} onClick={() => chooseAndOpen(workbench, 'files')}>
          Choose files or a zip
        </Button>
      </div>
      {map && (
        <div class="row">
          <Button icon={Maximize} onClick={() => showAll(map.size / 2)}>
            Show the whole map
          </Button>
          <Button icon={Trash2} onClick={remove}>
            Remove the map
          </Button>
        </div>
      )}
      {map?.terrain && (
        <>
          <Checkbox
            checked={planner.seesThroughGround.value}
            onChange={(isOn) => (planner.seesThroughGround.value = isOn)}
          >
            See through the ground, and leave it out of the rules
          </Checkbox>
          <p class="muted">This turns on by itself at a base in a cave.</p>
        </>
      )}
    </Section>
  );
}
