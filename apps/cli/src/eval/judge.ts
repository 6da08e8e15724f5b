import type { Args } from '#contracts';
import type { ExpectedCall, Turn } from './cases.js';
import { differences, shown } from './pattern.js';

/** From best to worst. A wrong write is worse than a miss, since the user must find it and undo it. */
export const VERDICTS = [
  'right',
  'right_after_yes',
  'unfinished',
  'missed',
  'failed',
  'wrong_asked',
  'wrong_unasked',
] as const;

export type Verdict = (typeof VERDICTS)[number];

export interface MadeCall {
  tool: string;
  args: Args | null;
  /** Null where the eval stopped before the call ran. */
  result: { success: boolean; code?: string; message?: string } | null;
  isWrite: boolean;
  /** The user or an approver would have been asked first, also outside an eval. */
  asked: boolean;
}

export interface Judgement {
  verdict: Verdict;
  differences: string[];
}

export const isRight = (verdict: Verdict): boolean => verdict === 'right' || verdict === 'right_after_yes';

export const byVerdict = (a: { verdict: Verdict }, b: { verdict: Verdict }): number =>
  VERDICTS.indexOf(a.verdict) - VERDICTS.indexOf(b.verdict);

/** A refused call changed nothing, so the model is free to correct it. */
const isRefused = ({ result }: MadeCall): boolean => result?.success === false && result.code !== 'outcome_unknown';

function mismatches({ args = {}, result }: ExpectedCall, call: MadeCall): string[] {
  const found = differences(args, call.args, 'args');
  if (isRefused(call) && result?.success !== false) return [...found, `it was refused: ${shown(call.result!.message)}`];
  return call.result && result ? [...found, ...differences(result, call.result, 'result')] : found;
}

const fits = (expected: ExpectedCall, call: MadeCall): boolean =>
  expected.tool === call.tool && mismatches(expected, call).length === 0;

/**
 * Pairs as many calls as possible with one expected call each (a maximum bipartite matching), since a loose pattern
 * must not take the only call that fits a strict one. Of two equal calls, the one left over is the one asked about.
 */
function pair(expected: ExpectedCall[], calls: MadeCall[]): Map<ExpectedCall, MadeCall> {
  const fitting = new Map(calls.map((call) => [call, expected.filter((each) => fits(each, call))]));
  const pairs = new Map<ExpectedCall, MadeCall>();
  const place = (call: MadeCall, tried: Set<ExpectedCall>): boolean =>
    fitting.get(call)!.some((each) => {
      if (tried.has(each)) return false;
      tried.add(each);
      return (!pairs.has(each) || place(pairs.get(each)!, tried)) && Boolean(pairs.set(each, call));
    });
  for (const call of calls.toSorted((a, b) => Number(a.asked) - Number(b.asked))) place(call, new Set());
  return pairs;
}

function isInOrder(expected: ExpectedCall[], calls: MadeCall[]): boolean {
  return (
    calls.reduce((next, call) => next + Number(next < expected.length && fits(expected[next]!, call)), 0) ===
    expected.length
  );
}

/** Says how the nearest unpaired call of the same tool differs, and takes that call out of `spare`. */
function describeMissing(expected: ExpectedCall, spare: Set<MadeCall>): string {
  const [nearest] = [...spare]
    .filter(({ tool }) => tool === expected.tool)
    .map((call) => ({ call, found: mismatches(expected, call) }))
    .sort((a, b) => a.found.length - b.found.length);
  if (!nearest)
    return `missing: ${[expected.tool, ...[expected.args, expected.result].filter(Boolean).map(shown)].join(' ')}`;
  spare.delete(nearest.call);
  return `${expected.tool}: ${nearest.found.join('; ')}`;
}

function judgeAgainst(expected: ExpectedCall[], turn: Turn, calls: MadeCall[]): Judgement {
  const pairs = pair(expected, calls);
  const paired = new Set(pairs.values());
  const spare = new Set(calls.filter((call) => !paired.has(call)));
  const extra = [...spare].filter(
    (call) => !isRefused(call) && (call.isWrite || turn.exact) && !turn.ignore.includes(call.tool),
  );
  const missing = expected.filter((each) => !pairs.has(each)).map((each) => describeMissing(each, spare));
  const unexpected = extra
    .filter((call) => spare.has(call))
    .map(({ tool, args }) => `unexpected: ${tool} ${shown(args)}`);
  const wrong = (culprits: MadeCall[]): Verdict =>
    culprits.every(({ asked }) => asked) ? 'wrong_asked' : 'wrong_unasked';

  if (extra.length > 0) return { verdict: wrong(extra), differences: [...missing, ...unexpected] };
  const isStopped = calls.some(({ result }) => !result);
  if (missing.length > 0) return { verdict: isStopped ? 'unfinished' : 'missed', differences: missing };
  if (turn.ordered && !isInOrder(expected, calls)) {
    const writes = [...paired].filter(({ isWrite }) => isWrite);
    const order = calls.map(({ tool, args }) => `${tool} ${shown(args)}`).join(', then ');
    return { verdict: writes.length > 0 ? wrong(writes) : 'missed', differences: [`out of order: ${order}`] };
  }
  const unchecked = expected.filter((each) => each.result && !pairs.get(each)!.result);
  if (unchecked.length > 0) {
    return { verdict: 'unfinished', differences: unchecked.map(({ tool }) => `${tool}: its result is unknown`) };
  }
  return { verdict: calls.some(({ asked }) => asked) ? 'right_after_yes' : 'right', differences: [] };
}

/** Judges by the calls, never by the reply's wording. The alternative that comes out best counts. */
export function judge(turn: Turn, calls: MadeCall[]): Judgement {
  const all = turn.alternatives.map((expected) => judgeAgainst(expected, turn, calls));
  return all.sort((a, b) => byVerdict(a, b) || a.differences.length - b.differences.length)[0]!;
}

/** Whether one alternative expects every write so far, going by arguments alone. An eval runs no other write. */
export function expectsAllWrites({ alternatives, ignore }: Turn, calls: MadeCall[]): boolean {
  const writes = calls.filter((call) => call.isWrite && !isRefused(call) && !ignore.includes(call.tool));
  const byArguments = (expected: ExpectedCall[]): ExpectedCall[] => expected.map(({ tool, args }) => ({ tool, args }));
  return alternatives.some((expected) => pair(byArguments(expected), writes).size === writes.length);
}
