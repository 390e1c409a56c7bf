/** Lists what the package exports, so that the tests here cover a new function from the day it appears. */

export interface Callable {
  /** Such as `readGameSave`, `new World`, `World.load` or `world.place`. */
  name: string;
  /** The name of the instance that a method or getter needs, such as `world`. */
  on?: string;
  /** How many arguments it declares, up to the first that has a default. */
  arity: number;
  call(self: unknown, args: unknown[]): unknown;
}

type AnyFunction = (...args: unknown[]) => unknown;

/** These are marked internal, and the shipped types leave them out. */
const isInternal = (key: string): boolean => /^(?:around|engine|\w+(?:Of|In))$/.test(key);

export function membersOf(holder: object, label: string, on?: string): Callable[] {
  return Object.entries(Object.getOwnPropertyDescriptors(holder)).flatMap(([key, { value, get }]) => {
    const method: unknown = get ?? value;
    if (typeof method !== 'function' || key === 'constructor' || isInternal(key)) return [];
    const call = (self: unknown, args: unknown[]): unknown => {
      const target = Object(on ? self : holder);
      return get ? target[key] : target[key](...args);
    };
    return [{ name: `${label}.${key}`, on, arity: method.length, call }];
  });
}

export function callablesOf(module: object): Callable[] {
  return Object.entries(module).flatMap(([name, value]: [string, unknown]): Callable[] => {
    if (typeof value === 'object' && value !== null) return membersOf(value, name);
    if (typeof value !== 'function' || value.prototype instanceof Error) return [];
    const arity = value.length;
    if (!/^[A-Z]/.test(name)) return [{ name, arity, call: (_, args) => (value as AnyFunction)(...args) }];
    const instance = name[0].toLowerCase() + name.slice(1);
    return [
      { name: `new ${name}`, arity, call: (_, args) => Reflect.construct(value, args) },
      ...membersOf(value, name),
      ...membersOf(value.prototype, instance, instance),
    ];
  });
}
