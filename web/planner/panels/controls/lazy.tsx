import type { ComponentType, FunctionComponent } from 'preact';
import { useAwaited } from './hooks.js';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>): FunctionComponent<Props> {
  return (props) => {
    const Loaded = useAwaited(load, []);
    return Loaded ? <Loaded {...props} /> : null;
  };
}
