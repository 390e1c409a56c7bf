import { type Base, type BaseSurvey, findBases, surveyBases, type World } from 'basewright';
import { sample } from '../../state/geometry.js';

/** Enough to name a base's groups, without reading every piece of a large world. */
const PIECES_ASKED = 40;

export type SurveyedBase = Base & BaseSurvey & { groups: string[] };

/** All that is known of each base of a server's save. */
export function surveyAll(world: World): SurveyedBase[] {
  const surveys = surveyBases(world);
  return findBases(world).map((base, index) => {
    const asked = [...sample(Uint32Array.from(base.pieces), PIECES_ASKED)];
    return { ...base, ...surveys[index], groups: [...new Set(asked.flatMap((id) => world.get(id)?.group ?? []))] };
  });
}
