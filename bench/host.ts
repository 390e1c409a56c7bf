/** The process of the server that `suites/server.ts` loads. It stops when its parent does. */
import { serve } from 'basewright/server';

const server = await serve({ world: process.argv[2], port: 0, mode: 'survival', allow: ['damage'] });
process.on('message', () => process.send?.(process.resourceUsage().maxRSS * 1024));
process.on('disconnect', () => server.close());
process.send?.(server.socketUrl);
