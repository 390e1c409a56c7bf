import type { Problem } from 'basewright';
import { exportLosses, type Losses, writeGameSave, writeRegionFiles } from 'basewright';
import { zipSync } from 'fflate';
import { ask } from '../controls/Dialog.js';
import { confirm } from '../controls/questions.js';
import type { Workbench } from '../workbench.js';
import { download } from './download.js';
import { ProblemList, ProblemsDialog } from './ReportDialog.js';

const NOT_SENT =
  'A shared world comes without its last-active times and what is on vehicles, so every piece counts as active now. ' +
  'To keep those, run basewright convert on the server’s .bwld file.';

interface Written {
  files: Record<string, Uint8Array>;
  problems: Problem[];
}

export function saveGameFiles(workbench: Workbench): Promise<void> {
  const advice = 'Stop the server and back up its files, then unpack the zip into Servers/<name>/Level/<map>/.';
  return exportAs(workbench, 'gameSave', 'game save', advice, (losses) => {
    const { structures, barricades, problems } = writeGameSave(workbench.planner.world, {
      ...losses,
      now: Math.floor(Date.now() / 1000),
    });
    const files = {
      ...(structures && { 'Structures.dat': structures }),
      ...(barricades && { 'Barricades.dat': barricades }),
    };
    return { files, problems };
  });
}

export function saveRegionFiles(workbench: Workbench): Promise<void> {
  return exportAs(workbench, 'regionFiles', 'region files', 'Unpack the zip into an empty folder.', (losses) => {
    const { files, problems } = writeRegionFiles(workbench.planner.world, losses);
    return { files: Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])), problems };
  });
}

/** Lists what the format cannot hold, and writes only once the user has agreed to lose it. */
async function exportAs(
  { planner, library }: Workbench,
  format: 'gameSave' | 'regionFiles',
  name: string,
  advice: string,
  write: (losses: Losses) => Written,
): Promise<void> {
  await planner.status.work(`Checking the ${name}`, async (report) => {
    const losses = exportLosses(planner.world, format);
    const { sharing } = planner.session.peek();
    const lacking = (sharing ? [sharing.unseen ?? [], NOT_SENT].flat() : []).map((message) => ({ message }));
    const list = <ProblemList problems={[...lacking, ...losses]} />;
    if (
      lacking.length + losses.length > 0 &&
      !(await confirm(`Not everything fits in the ${name}`, list, 'Export without it'))
    )
      return;

    await report(`Writing the ${name}`);
    const { files, problems } = write(Object.fromEntries(losses.map(({ option }) => [option, true])));
    if (Object.keys(files).length === 0) throw new Error('There is nothing to export yet.');
    download(`${library.name} (${name}).zip`, zipSync(files, { level: 1 }));
    ask(() => <ProblemsDialog title={`Exported the ${name}`} summary={advice} problems={problems} />);
  });
}
