/** Pieces handled between two looks at the clock. A world of this size or less is always drawn at once. */
const STEP = 8192;
/** Milliseconds of work before the page gets a turn. */
const SLICE = 24;

interface Job {
  ids: Uint32Array;
  done: number;
  /** Loads report their progress; repaints don't. */
  isLoad: boolean;
}

interface Handlers {
  work(ids: Uint32Array): void;
  onProgress(done: number, total: number): void;
  onIdle(): void;
}

/** Works through long lists of ids in slices, so that a huge world never freezes the page. */
export class Backlog {
  /** Settles when there is nothing left to do. */
  idle: Promise<void> = Promise.resolve();
  readonly #handlers: Handlers;
  #jobs: Job[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #settle: { resolve(): void; reject(error: unknown): void } | null = null;

  constructor(handlers: Handlers) {
    this.#handlers = handlers;
  }

  /** Does a short list at once, and a long one later. */
  add(ids: Uint32Array, isLoad = false): void {
    if (ids.length <= STEP) {
      this.#handlers.work(ids);
      if (isLoad) this.#handlers.onProgress(ids.length, ids.length);
      return;
    }
    this.#jobs.push({ ids, done: 0, isLoad });
    if (this.#settle) return;
    this.idle = new Promise((resolve, reject) => {
      this.#settle = { resolve, reject };
    });
    this.#schedule();
  }

  /** Starts again with every piece in the world, which covers whatever was waiting. */
  restart(ids: Uint32Array, isLoad = false): void {
    const wasLoading = this.#jobs.some((job) => job.isLoad);
    this.#jobs = [];
    this.add(ids, isLoad || wasLoading);
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#jobs = [];
    this.#settle?.resolve();
    this.#settle = null;
  }

  #schedule(): void {
    this.#timer = setTimeout(() => {
      try {
        this.#runSlice();
      } catch (error) {
        this.#settle?.reject(error);
        this.cancel();
      }
    });
  }

  #runSlice(): void {
    const deadline = performance.now() + SLICE;
    const [job] = this.#jobs;
    if (job) {
      do {
        this.#handlers.work(job.ids.subarray(job.done, job.done + STEP));
        job.done = Math.min(job.done + STEP, job.ids.length);
      } while (job.done < job.ids.length && performance.now() < deadline);
      if (job.done === job.ids.length) this.#jobs.shift();
      if (job.isLoad) this.#handlers.onProgress(job.done, job.ids.length);
    }
    if (this.#jobs.length > 0) {
      this.#schedule();
    } else if (this.#settle) {
      this.cancel();
      this.#handlers.onIdle();
    }
  }
}
