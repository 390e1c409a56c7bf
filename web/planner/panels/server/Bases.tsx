import { type BaseSurvey, surveyBases } from 'basewright';
import type { VNode } from 'preact';
import { groupName } from '../../state/level.js';
import { formatNumber } from '../../state/text.js';
import { useAnalysis } from '../analysis/analyst.js';
import { BaseBrowser } from '../analysis/BasesPanel.js';
import { COLUMNS, type Column } from '../analysis/BasesTable.js';
import type { SurveyedBase } from '../analysis/survey.js';
import { useWorkbench } from '../workbench.js';
import { inFork } from './hooks.js';
import { dotted, placeText } from './parts.js';

const longestBridge = ({ skyBridges }: SurveyedBase): number => skyBridges.at(0)?.length ?? 0;

const SURVEYED: readonly Column<SurveyedBase>[] = [
  COLUMNS.owner,
  COLUMNS.pieces,
  COLUMNS.idle,
  {
    title: 'Size',
    hint: 'Metres along x and z',
    value: ({ size: [x, , z] }) => x * z,
    text: ({ size: [x, , z] }) => `${Math.round(x)} × ${Math.round(z)}`,
  },
  { title: 'Items', hint: 'How many items it stores', value: ({ storedItems }) => storedItems },
  {
    title: 'Bridge',
    hint: 'The length of its longest sky bridge',
    value: longestBridge,
    text: (base) => (longestBridge(base) > 0 ? `${formatNumber(Math.round(longestBridge(base)))} m` : ''),
  },
  COLUMNS.floating,
  COLUMNS.cost,
];

export function Bases(): VNode {
  const { planner } = useWorkbench();
  const level = planner.level.value;
  const noteOn = ({ number, center, groups }: SurveyedBase): string =>
    dotted(`Base ${number} ${placeText(center)}`, ...groups.map((id) => groupName(level, id)));
  const namesOf = ({ groups }: SurveyedBase): string[] => groups.flatMap((id) => [id, groupName(level, id) ?? '']);
  /** While the view is in a cave the open world has no ground, and so cannot tell what is under it. */
  function surveysOf(bases: SurveyedBase[]): BaseSurvey[] {
    const surveys = inFork(planner.world, (world) => {
      if (level?.map?.terrain) world.setTerrain(level.map.terrain);
      return surveyBases(world);
    });
    return bases.map(({ number }) => surveys[number - 1]);
  }
  return (
    <BaseBrowser
      analysis={useAnalysis(planner, 'surveyAll', [])}
      columns={SURVEYED}
      noteOn={noteOn}
      namesOf={namesOf}
      surveysOf={surveysOf}
    />
  );
}
