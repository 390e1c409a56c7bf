import type { BatchResult, Command, Piece, PieceId, World } from 'basewright';

type Subject = { id?: PieceId; ids?: PieceId[] };

const spotOf = ({ item, position }: Piece): string => `${item} ${position.map((value) => Math.round(value * 100))}`;

function idsIn(command: Command): PieceId[] {
  const [{ id, ids = [] }]: Subject[] = Object.values(command);
  return id === undefined ? ids : [id];
}

function renumbered(command: Command, trueId: (id: PieceId) => PieceId): Command {
  const [[name, subject]]: [string, Subject][] = Object.entries(command);
  if (subject.ids) return { [name]: { ...subject, ids: subject.ids.map(trueId) } } as Command;
  return subject.id === undefined ? command : ({ [name]: { ...subject, id: trueId(subject.id) } } as Command);
}

/** Pieces that show before the server has answered. Their ids are provisional, and mean nothing to the server. */
export class Unanswered {
  readonly #world: World;
  /** Each resolves to undefined if the server refuses the piece. */
  readonly #trueIds = new Map<PieceId, Promise<PieceId | undefined>>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Makes the request, and notes the pieces that it shows. */
  track(request: () => Promise<BatchResult>): Promise<BatchResult> {
    const shown: Piece[] = [];
    const stop = this.#world.on('predicted', ({ piece }) => shown.push(piece));
    const answer = request();
    stop();
    const bySpot = answer
      .then((result) => (result.ok ? result.added : []).flatMap((id) => this.#world.get(id) ?? []))
      .catch((): Piece[] => [])
      .then((pieces) => {
        for (const { id } of shown) this.#trueIds.delete(id);
        return new Map(pieces.map((piece) => [spotOf(piece), piece.id]));
      });
    for (const piece of shown)
      this.#trueIds.set(
        piece.id,
        bySpot.then((ids) => ids.get(spotOf(piece))),
      );
    return answer;
  }

  areNamedBy(commands: Command[]): boolean {
    return commands.flatMap(idsIn).some((id) => this.#trueIds.has(id));
  }

  /** Waits for the answers that the commands depend on. A refused piece keeps its id, and so is not found. */
  async withTrueIds(commands: Command[]): Promise<Command[]> {
    const pairs = commands.flatMap(idsIn).map(async (id) => [id, await this.#trueIds.get(id)] as const);
    const trueIds = new Map(await Promise.all(pairs));
    return commands.map((command) => renumbered(command, (id) => trueIds.get(id) ?? id));
  }
}
