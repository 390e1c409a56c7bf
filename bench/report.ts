export type Unit = 'seconds' | 'bytes' | 'count';

export interface Row {
  work: string;
  /** Default: seconds. */
  unit?: Unit;
  value: number;
  /** What it is compared with, measured in the same run. */
  beside?: { name: string; value: number };
  /** `ratio` limits value ÷ beside; `faster` is the least beside ÷ value; `value` limits the value itself. */
  target?: { ratio: number } | { faster: number } | { value: number };
}

export interface Result extends Row {
  unit: Unit;
  ratio: number | null;
  met: boolean | null;
}

export function withVerdict(row: Row): Result {
  const { value, beside, target, unit = 'seconds' } = row;
  const ratio = beside ? value / beside.value : null;
  let met: boolean | null = null;
  if (target && 'value' in target) met = value <= target.value;
  else if (target && ratio !== null) met = ratio <= ('ratio' in target ? target.ratio : 1 / target.faster);
  return { ...row, unit, ratio, met };
}

const SCALES: Record<Unit, [factor: number, suffix: string][]> = {
  seconds: [
    [1, ' s'],
    [1e-3, ' ms'],
    [1e-6, ' µs'],
  ],
  bytes: [
    [1e6, ' MB'],
    [1e3, ' KB'],
    [1, ' B'],
  ],
  count: [[1, '']],
};

const digits = (value: number, most = 3): string => value.toLocaleString('en-US', { maximumSignificantDigits: most });

function quantity(value: number, unit: Unit): string {
  const scales = SCALES[unit];
  const [factor, suffix] = scales.find(([least]) => value >= least) ?? scales[scales.length - 1];
  return digits(value / factor) + suffix;
}

function describeRatio({ ratio, target }: Result): string {
  if (ratio === null) return '';
  if (!target || !('faster' in target)) return `${digits(ratio)}×`;
  return ratio <= 1 ? `${digits(1 / ratio)}× faster` : `${digits(ratio)}× slower`;
}

function describeTarget({ target, unit, met }: Result): string {
  if (!target) return '';
  const verdict = met ? 'met' : '**missed**';
  if ('value' in target) return `≤ ${quantity(target.value, unit)}: ${verdict}`;
  if ('ratio' in target) return `≤ ${target.ratio}×: ${verdict}`;
  return `${target.faster === 1 ? '' : `${target.faster}× `}faster: ${verdict}`;
}

export function markdown(results: readonly Result[]): string {
  const lines = results.map((result) => {
    const { work, value, unit, beside } = result;
    const other = beside ? `${beside.name}: ${quantity(beside.value, unit)}` : '';
    return `| ${[work, quantity(value, unit), other, describeRatio(result), describeTarget(result)].join(' | ')} |`;
  });
  return ['| Work | Measured | Beside | Ratio | Target |', '|---|--:|---|--:|---|', ...lines].join('\n');
}
