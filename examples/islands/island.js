import { WorldRoom } from 'basewright/colyseus';
import { fileStore, postgresStore } from 'basewright/server';

const { DATABASE_URL } = process.env;
export const store = DATABASE_URL ? postgresStore(DATABASE_URL) : fileStore('worlds');

export class Island extends WorldRoom {
  /**
   * @override
   * @returns {import('basewright/colyseus').RoomWorldOptions}
   */
  worldOptions() {
    return {
      store,
      allow: ['use'],
      plugins: [(world) => world.hook('place', ({ item }) => item !== 'claim' || 'No claims here.')],
    };
  }
}
