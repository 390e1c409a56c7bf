// A player who lays a floor on an island, and leaves. In a browser, the code is the same.
import { Client } from '@colyseus/sdk';
import { init } from 'basewright';
import { joinWorld } from 'basewright/colyseus/client';

const [world = 'home', address = 'http://127.0.0.1:2567'] = process.argv.slice(2);

await init();
const client = new Client(address);
const { replica, leave } = await joinWorld(() => client.joinOrCreate('island', { world }));

const result = await replica.place({ item: 'floor_maple', position: [6 * replica.world.size, 0, 0] });
console.log(result.ok ? `Floors on ${world}: ${replica.world.size}` : result.message);
leave();
