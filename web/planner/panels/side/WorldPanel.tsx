import { useSignal } from '@preact/signals';
import type { Preset, Terrain } from 'basewright';
import { ImageUp, Mountain, Square } from 'lucide-preact';
import type { VNode } from 'preact';
import type { PanelProps } from '../../state/context.js';
import { heightmapFromImage, hills } from '../../state/plans/ground.js';
import { isFromKit } from '../../state/roles.js';
import { LocalSession } from '../../state/session.js';
import { setStability, stabilityFor } from '../../state/stability.js';
import { Button, Checkbox, NumberField, Section, Segmented } from '../controls/controls.js';
import { confirm } from '../controls/questions.js';
import { chooseFiles } from '../files/picking.js';

const PRESETS: [Preset, string][] = [
  ['survival', 'Survival'],
  ['vanilla', 'Vanilla'],
  ['lattice', 'Lattice'],
];
const ABOUT: Record<Preset, string> = {
  survival: 'Start anywhere, at any angle. What loses its support falls.',
  vanilla: 'Unturned as it plays: nothing falls, and doors outlive their walls.',
  lattice: 'A fixed raster of 4.25 m, in quarter turns, without triangles.',
};

export function WorldPanel({ planner }: PanelProps): VNode {
  if (!(planner.session.value instanceof LocalSession)) {
    return (
      <Section title="World">
        <p class="muted">The server decides the rules and the ground of a shared world.</p>
      </Section>
    );
  }
  return (
    <>
      <RulesSection planner={planner} />
      <GroundSection planner={planner} />
    </>
  );
}

function RulesSection({ planner }: PanelProps): VNode {
  const { rules } = planner.world;
  const canGrade = Boolean(rules.stability) || Object.keys(stabilityFor(planner)).length > 0;
  async function choose(preset: Preset): Promise<void> {
    const regrids = planner.world.size > 0 && (preset === 'lattice') !== (rules.preset === 'lattice');
    const warning = (
      <p>Its grid has another size, so the pieces that are here will no longer meet. Changing back mends that.</p>
    );
    if (regrids && !(await confirm('Change the grid?', warning, 'Change it'))) return;
    await planner.status.work('Changing the rules', () =>
      planner.world.setRules({ preset, stability: rules.stability, overlap: rules.overlap }),
    );
  }
  return (
    <Section title="Rules">
      {planner.items.value.some((item) => !isFromKit(item)) && (
        <>
          <Segmented label="Preset" options={PRESETS} value={rules.preset} onChange={choose} />
          <p class="muted">{ABOUT[rules.preset]}</p>
        </>
      )}
      <Checkbox checked={rules.collapse} onChange={(collapse) => planner.world.setRules({ ...rules, collapse })}>
        Unsupported structures fall
      </Checkbox>
      <Checkbox checked={rules.dropHosted} onChange={(dropHosted) => planner.world.setRules({ ...rules, dropHosted })}>
        Barricades go with what holds them
      </Checkbox>
      <Checkbox
        checked={Boolean(rules.stability)}
        disabled={!canGrade}
        onChange={(isOn) => setStability(planner, isOn)}
      >
        Graded stability
      </Checkbox>
      <p class="muted">
        {canGrade
          ? 'Support weakens with height and overhang, by material. Colour by stability to see it.'
          : 'It goes by material, and none of these structures names one.'}
      </p>
    </Section>
  );
}

function GroundSection({ planner }: PanelProps): VNode {
  const width = useSignal(512);
  const height = useSignal(40);
  const setGround = (make: () => Terrain | Promise<Terrain>): Promise<void> =>
    planner.status.work('Shaping the ground', async () => {
      const terrain = await make();
      planner.world.setTerrain(terrain);
    });
  async function importImage(): Promise<void> {
    const [file] = await chooseFiles({ accept: 'image/*' });
    if (file)
      await setGround(() =>
        heightmapFromImage(file, { width: width.value, height: height.value }, !planner.hasKitItems.value),
      );
  }
  if (planner.level.value?.map?.terrain) {
    return (
      <Section title="Ground">
        <p class="muted">It is the map’s. Server has that, under Terrain.</p>
      </Section>
    );
  }
  return (
    <>
      <Section title="Ground">
        <div class="row">
          <Button icon={Square} onClick={() => setGround(() => ({ height: 0 }))}>
            Flat
          </Button>
          <Button icon={Mountain} onClick={() => setGround(() => hills(Math.floor(Math.random() * 256)))}>
            New hills
          </Button>
        </div>
        {planner.world.terrain ? (
          <Button look="quiet" onClick={() => setGround(() => null)}>
            Remove the ground
          </Button>
        ) : (
          <p class="muted">The ground is unknown, as in every game save, so floors can go at any height.</p>
        )}
      </Section>
      <Section title="Heightmap">
        <p class="muted">A greyscale image, white for high, with north at the top.</p>
        <NumberField label="Width, m" value={width} min={16} max={8192} />
        <NumberField label="Height, m" value={height} min={1} max={1000} />
        <Button icon={ImageUp} onClick={importImage}>
          Import an image
        </Button>
      </Section>
    </>
  );
}
