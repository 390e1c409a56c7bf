import { useEffect, useRef, useState } from 'preact/hooks';

const SETTLE_MS = 120;
/** On a huge world a value can take long. It then waits for a pause this many times as long. */
const PATIENCE = 20;

/**
 * A costly value, worked out once its dependencies have stopped changing, so that an edit is drawn first. Until then it
 * is the previous value, which may come from another world: use it for display only. `compute` can run after a change
 * and before the render for it, so it must read the world and the selection afresh.
 */
export function useSettled<T>(compute: () => T, dependencies: readonly unknown[], patience = PATIENCE): T | undefined {
  const [value, setValue] = useState<T>();
  const cost = useRef(0);
  function update(): void {
    const start = performance.now();
    setValue(compute);
    cost.current = performance.now() - start;
  }
  useEffect(() => {
    const timer = setTimeout(update, Math.max(SETTLE_MS, cost.current * patience));
    return () => clearTimeout(timer);
  }, dependencies);
  return value;
}

/** What the promise resolves to, once it has. */
export function useAwaited<T>(start: () => Promise<T> | undefined, dependencies: readonly unknown[]): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let current = true;
    start()?.then((result) => current && setValue(() => result));
    return () => {
      current = false;
    };
  }, dependencies);
  return value;
}
