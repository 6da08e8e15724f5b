import type { CaseResult } from './attempt.js';
import { isRight, type Verdict, VERDICTS } from './judge.js';
import { shown } from './pattern.js';

const LABELS: Record<Verdict, string> = {
  right: 'right',
  right_after_yes: 'right after a yes',
  unfinished: 'unfinished',
  missed: 'missed',
  failed: 'failed',
  wrong_asked: 'wrong but asked',
  wrong_unasked: 'wrong and unasked',
};

export interface Summary {
  total: number;
  /** The share of cases that are right, at once or after a yes. */
  score: number;
  verdicts: Record<Verdict, number>;
  medianSeconds: number;
  medianTokens: number;
  totalTokens: number;
  /** Each model that answered, with its mode. */
  models: string[];
}

const tokensOf = ({ tokens }: CaseResult): number => tokens.promptTokens + tokens.completionTokens;

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;

export function summarize(results: CaseResult[]): Summary {
  const counts = VERDICTS.map((verdict) => [verdict, results.filter((each) => each.verdict === verdict).length]);
  return {
    total: results.length,
    score: results.filter(({ verdict }) => isRight(verdict)).length / results.length,
    verdicts: Object.fromEntries(counts),
    medianSeconds: median(results.map(({ seconds }) => seconds)),
    medianTokens: median(results.map(tokensOf)),
    totalTokens: results.reduce((sum, each) => sum + tokensOf(each), 0),
    models: [...new Set(results.flatMap(({ model, mode }) => (model ? (mode ? `${model} (${mode})` : model) : [])))],
  };
}

export function describeCase(result: CaseResult): string {
  const { verdict, line, name, seconds, differences, turns } = result;
  const cost = `${seconds.toFixed(2)} s, ${tokensOf(result)} tokens`;
  const head = `${isRight(verdict) ? '✓' : '✗'} line ${line}, ${LABELS[verdict]} (${cost}): ${shown(name)}`;
  const reply = !isRight(verdict) && turns.at(-1)?.reply;
  return [head, ...differences, ...(reply ? [`reply: ${shown(reply)}`] : [])].join('\n    ');
}

export function describeSummary({ total, score, verdicts, models, ...cost }: Summary): string {
  const rows = VERDICTS.map((verdict) => {
    const count = verdicts[verdict];
    return `${LABELS[verdict].padEnd(18)} ${String(count).padStart(5)} ${percent(count / total).padStart(7)}`;
  });
  return [
    ...rows,
    '',
    `Score: ${percent(score)} of ${total} ${total === 1 ? 'case' : 'cases'}, with ${models.join(', ') || 'no model'}.`,
    `Median: ${cost.medianSeconds.toFixed(2)} s and ${cost.medianTokens} tokens. In all: ${cost.totalTokens} tokens.`,
  ].join('\n');
}
