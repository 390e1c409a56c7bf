/** A promise with its `resolve`, as `Promise.withResolvers` gives from Node 22 on. */
export interface Signal<T = void> {
  promise: Promise<T>;
  resolve(value: T): void;
}

export function signal<T = void>(): Signal<T> {
  let resolve: (value: T) => void = () => {};
  const promise = new Promise<T>((given) => {
    resolve = given;
  });
  return { promise, resolve };
}
