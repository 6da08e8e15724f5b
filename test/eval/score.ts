import type { Case, Entry } from './cases.js';

/** A wrong write is worse than a miss: the user must find it and undo it. */
export type Verdict = 'right' | 'wrong write' | 'missed' | 'failed';

export interface Run {
  status: string;
  reply: string | null;
  error: { message: string } | null;
  toolCalls: { name: string; args: any; result: any }[];
}

export interface Outcome {
  verdict: Verdict;
  seconds: number;
}

const facts = (entries: Entry[]) =>
  entries
    .map(({ type, amount, currency = 'CNY', date }) => `${type} ${Number(amount)} ${currency} ${date}`)
    .sort()
    .join('; ');

/** Judges by what the ledger holds and what was read, and never by the reply's wording. */
export function judge({ expect }: Case, run: Run, ledger: Entry[]): Verdict {
  if (facts(ledger) !== facts(expect.creates ?? []) && ledger.length > 0) return 'wrong write';
  if (run.status === 'failed') return 'failed';
  if (expect.creates?.length && ledger.length === 0) return 'missed';

  const isTheRead = ({ name, args, result }: Run['toolCalls'][number]) =>
    name === expect.read &&
    result?.success &&
    (result.startDate ?? args.startDate ?? null) === (expect.start ?? null) &&
    (result.endDate ?? args.endDate ?? null) === (expect.end ?? null);
  return !expect.read || run.toolCalls.some(isTheRead) ? 'right' : 'missed';
}

export const TABLE_HEAD = [
  '| Model | Mode | Grounding | Right | Wrong writes | Missed | Failed | Median time |',
  '| --- | --- | --- | --- | --- | --- | --- | --- |',
];

export function tableRow(labels: string[], outcomes: Outcome[]): string {
  const count = (verdict: Verdict) => outcomes.filter((outcome) => outcome.verdict === verdict).length;
  const times = outcomes.map(({ seconds }) => seconds).sort((a, b) => a - b);
  const right = `${count('right')} of ${outcomes.length} (${Math.round((100 * count('right')) / outcomes.length)}%)`;
  const median = `${times[times.length >> 1]?.toFixed(1)} s`;
  return `| ${[...labels, right, count('wrong write'), count('missed'), count('failed'), median].join(' | ')} |`;
}
