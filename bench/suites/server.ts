/** The real server under the load of many clients. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { count, median, type Suite } from '../bench.js';
import { Crowd, percentile99, REQUESTS_A_SECOND, withProcess } from '../crowd.js';
import type { Row } from '../report.js';
import { samplePieces } from '../worlds/samples.js';

const suite: Suite = async (bench) => {
  const [pieces, crowd, seconds] = bench.short ? [1000, 4, 1] : [60_000, 200, 20];
  const file = join(bench.folder, 'served.bwld');
  writeFileSync(file, bench.townBlob(pieces));
  const town = bench.town(pieces);
  const homes = samplePieces(town, crowd).map(({ position }) => position);
  town.free();

  return withProcess('host', [file], async (url, server): Promise<Row[]> => {
    const times = await (await Crowd.join(url, homes)).build(seconds);
    server.send('memory');
    const [peak] = await once(server, 'message');

    const setting = `${crowd} clients × ${REQUESTS_A_SECOND} a second, ${count(pieces)} pieces`;
    return [
      { work: `Answer time, 99th percentile, ${setting}`, value: percentile99(times), target: { value: 0.05 } },
      { work: 'Answer time, median', value: median(times) },
      { work: 'The server’s peak memory', unit: 'bytes', value: peak },
    ];
  });
};

export default suite;
