import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer } from 'ws';
import { messageOf } from '../error.js';
import { readPlannerFiles, serveFiles } from '../planner-site.js';
import type { KeptWorld } from '../storage/kept-world.js';
import { admit, type Denial, type Door, isDenial, type Player } from './admission.js';
import type { Room } from './room.js';

const MESSAGE_BYTES = 256 << 10;

interface SiteParts {
  room: Room;
  kept: KeptWorld;
  door: Door;
  mode: string;
  /** The kit's files, as a zip. */
  kit: Uint8Array | undefined;
  log(line: string): void;
  isOpen(): boolean;
}

/** The routes: the socket, the health endpoint, the kit, the players' names and the planner's files. */
export class Site {
  readonly #parts: SiteParts;
  readonly #files = markedAsShared(readPlannerFiles());
  readonly #sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MESSAGE_BYTES,
    // One message of each client in a turn of the event loop, so that nobody waits behind another's pile.
    allowSynchronousEvents: false,
  });

  constructor(parts: SiteParts) {
    this.#parts = parts;
  }

  readonly answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const { room, kept, mode, kit } = this.#parts;
    const reply = (status: number, type: string, body: string | Uint8Array): void => {
      const headers = { 'content-type': type, 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
      response.writeHead(status, headers).end(body);
    };
    const [path] = (request.url ?? '').split('?');
    if (path === '/health') {
      const health = { ok: kept.fault === null, mode, pieces: kept.world.size, clients: room.guests.size };
      reply(health.ok ? 200 : 503, 'application/json', JSON.stringify(health));
    } else if (path === '/socket') {
      // A browser is not told why a WebSocket was refused, so it asks again here.
      const verdict = this.#findSeat(await this.#identify(request));
      const { status, message } = isDenial(verdict) ? verdict : { status: 200, message: 'Connect with a WebSocket.' };
      reply(status, 'text/plain; charset=utf-8', message);
    } else if (path === '/kit' || path === '/names') {
      const verdict = await this.#identify(request);
      if (isDenial(verdict)) return reply(verdict.status, 'text/plain; charset=utf-8', verdict.message);
      // The origin has passed, so it is this server's own or a listed one.
      if (request.headers.origin) response.setHeader('access-control-allow-origin', request.headers.origin);
      if (path === '/names') reply(200, 'application/json', room.names.json);
      else reply(kit ? 200 : 204, 'application/zip', kit ?? '');
    } else {
      serveFiles(this.#files, request, response);
    }
  };

  readonly upgrade = async (request: IncomingMessage, stream: Duplex, head: Buffer): Promise<void> => {
    stream.on('error', () => stream.destroy());
    const verdict = this.#findSeat(await this.#identify(request));
    if (isDenial(verdict)) {
      const { status, message } = verdict;
      const headers = `connection: close\r\ncontent-type: text/plain\r\ncontent-length: ${message.length}`;
      stream.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${message}`, () => stream.destroy());
      return;
    }
    this.#sockets.handleUpgrade(request, stream, head, (socket) => {
      try {
        this.#parts.room.enter(socket, stream, verdict);
      } catch (error) {
        this.#parts.log(`A client could not join: ${messageOf(error)}`);
        socket.terminate();
      }
    });
  };

  #identify(request: IncomingMessage): Promise<Player | Denial> {
    return admit(request, this.#parts.door).catch((error: unknown) => {
      this.#parts.log(`authenticate threw: ${messageOf(error)}`);
      return { status: 500, message: 'The server could not tell who you are.' };
    });
  }

  /** Nothing may be awaited between this and taking the seat, or many could be given the last one. */
  #findSeat(verdict: Player | Denial): Player | Denial {
    if (!this.#parts.isOpen()) return { status: 503, message: 'The server is stopping.' };
    return isDenial(verdict) ? verdict : (this.#parts.room.hosting.denialOf(verdict) ?? verdict);
  }
}

/** Tells the planner that there is a world to join at its own address. */
function markedAsShared(files: Map<string, Uint8Array>): Map<string, Uint8Array> {
  const page = files.get('/index.html');
  if (!page) return files;
  const marked = new TextDecoder().decode(page).replace('</head>', '<meta name="shared-world" /></head>');
  return files.set('/index.html', Buffer.from(marked));
}
