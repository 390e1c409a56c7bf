import { signal } from '@preact/signals';
import { messageOf } from './text.js';

export type Tone = 'info' | 'error';

export interface Notice {
  text: string;
  tone: Tone;
}

export interface Progress {
  label: string;
  /** From 0 to 1; null while the work cannot say how far it is. */
  fraction: number | null;
}

/** Updates the progress bar, and resolves once the page has had the chance to draw it. */
export type Report = (label: string, fraction?: number) => Promise<void>;

const NOTICE_MS: Record<Tone, number> = { info: 4000, error: 9000 };
const MOST_NOTICES = 3;

/** Lets the browser draw and handle input. A hidden tab draws no frames, so a timer stands in. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, 100);
  });
}

/** What the planner is telling the user: passing notices, and the progress of long work. */
export class Status {
  readonly notices = signal<readonly Notice[]>([]);
  readonly progress = signal<Progress | null>(null);

  notify(text: string, tone: Tone = 'info'): Notice {
    const notice = { text, tone };
    const others = this.notices.peek().filter((other) => other.text !== text);
    this.notices.value = [...others, notice].slice(-MOST_NOTICES);
    setTimeout(() => this.dismiss(notice), NOTICE_MS[tone]);
    return notice;
  }

  dismiss(notice: Notice): void {
    this.notices.value = this.notices.peek().filter((other) => other !== notice);
  }

  /** Runs long work behind a progress bar. If it throws, the user is told why and the result is undefined. */
  async work<T>(label: string, task: (report: Report) => T | Promise<T>): Promise<T | undefined> {
    const report: Report = (step, fraction) => {
      this.progress.value = { label: step, fraction: fraction ?? null };
      return breathe();
    };
    try {
      await report(label);
      return await task(report);
    } catch (error) {
      this.notify(messageOf(error), 'error');
      return undefined;
    } finally {
      this.progress.value = null;
    }
  }
}
