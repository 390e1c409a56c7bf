export const formatNumber = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 1 });

export const formatMetres = (value: number): string => `${value.toFixed(2)} m`;

export const formatShare = (share: number): string => `${Math.round(share * 100)}%`;

/** "1 piece", "1,200 pieces". */
export const count = (amount: number, noun: string): string =>
  `${formatNumber(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** A game save's clock tells Unix time, which was past this before there was a game. A plan's starts at 0. */
const UNIX_TIME = 1e9;

export function clockText(seconds: number): string {
  const [date, time] = new Date(seconds * 1000).toISOString().split('T');
  return `${seconds > UNIX_TIME ? date : `Day ${formatNumber(Math.floor(seconds / 86_400) + 1)}`}, ${time.slice(0, 5)}`;
}
