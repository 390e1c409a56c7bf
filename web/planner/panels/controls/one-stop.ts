import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/** Other fields need every arrow key, so they stay Tab stops of their own. */
const CONTROLS = 'button:enabled, summary, input:is([type=checkbox], [type=search])';

const MOVES: Record<string, (controls: HTMLElement[], at: number) => HTMLElement | undefined> = {
  ArrowRight: (controls, at) => controls[at + 1],
  ArrowLeft: (controls, at) => controls[at - 1],
  ArrowDown: (controls, at) => inNextRow(controls.slice(at)),
  ArrowUp: (controls, at) => inNextRow(controls.slice(0, at + 1).reverse()),
  Home: (controls) => controls[0],
  End: (controls) => controls.at(-1),
};

/** Makes the controls inside an element one Tab stop. The arrow keys, Home and End move between them. */
export function useOneStop<T extends HTMLElement>(): RefObject<T | null> {
  const group = useRef<T>(null);
  useLayoutEffect(() => (group.current ? makeOneStop(group.current) : undefined), []);
  return group;
}

function makeOneStop(group: HTMLElement): () => void {
  const controls = (): HTMLElement[] => [...group.querySelectorAll<HTMLElement>(CONTROLS)];
  let stop: HTMLElement | undefined;

  function chooseStop(): void {
    const all = controls();
    stop = all.find((each) => each === document.activeElement) ?? all.find((each) => each === stop) ?? all[0];
    for (const control of all) control.tabIndex = control === stop ? 0 : -1;
  }

  function move(event: KeyboardEvent): void {
    if (!Object.hasOwn(MOVES, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    const shown = controls().filter((control) => control.offsetParent);
    const at = shown.findIndex((control) => control.matches(':focus'));
    if (at < 0 || (shown[at].matches('[type=search]') && event.key !== 'ArrowDown')) return;
    event.preventDefault();
    MOVES[event.key](shown, at)?.focus();
  }

  chooseStop();
  group.addEventListener('focusin', chooseStop);
  group.addEventListener('keydown', move);
  const changes = new MutationObserver(chooseStop);
  changes.observe(group, { subtree: true, childList: true, attributeFilter: ['disabled'] });
  return () => changes.disconnect();
}

/** The nearest control to the first in the row that follows it, or else simply the next. */
function inNextRow([from, ...rest]: HTMLElement[]): HTMLElement | undefined {
  const box = (control: HTMLElement): DOMRect => control.getBoundingClientRect();
  const middle = (control: HTMLElement): number => box(control).top + box(control).height / 2;
  const isLevel = (a: HTMLElement, b: HTMLElement): boolean => Math.abs(middle(a) - middle(b)) < 4;
  const aside = (control: HTMLElement): number => Math.abs(box(control).left - box(from).left);
  const first = rest.find((control) => !isLevel(control, from));
  if (!first) return rest[0];
  return rest.filter((control) => isLevel(control, first)).sort((a, b) => aside(a) - aside(b))[0];
}
