import { BasewrightError } from 'basewright';

/** For callers without a type checker, whose misspelt setting would otherwise pass for the default. */
export function oneOf<T extends string>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  const list = choices.map((choice) => `"${choice}"`).join(', ');
  throw new BasewrightError('invalidArgument', `${name} must be one of ${list}, not ${JSON.stringify(value)}`);
}

export function aNumber(name: string, value: number): number {
  if (typeof value === 'number' && !Number.isNaN(value)) return value;
  throw new BasewrightError('invalidArgument', `${name} must be a number, not ${value}`);
}
