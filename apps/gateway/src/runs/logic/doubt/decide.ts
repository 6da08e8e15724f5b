import { type Checks, failure, type ToolEntry, type ToolResult } from '#contracts';
import { amountsIn, markOf, onlyAsks } from '#language';
import type { RunCall } from '../run.js';
import { otherReadingOf } from './disagreement.js';
import { type Doubt, doubtOf, type Finding, FINDINGS, MAX_CHANGES_UNASKED } from './doubts.js';
import { amountsOf, changesWhatExists, type Evidence } from './evidence.js';
import { mayRedoEarlierMessage, mayRedoEarlierRound, resultOfTwin } from './repeats.js';

const MAX_AMOUNTS_TOLD = 20;

/** `mend` hands the call back to the model, with this result. */
export type Verdict = { kind: 'run' } | { kind: 'mend'; result: ToolResult } | { kind: 'ask'; doubt: Doubt };

/**
 * A model's write runs unasked when the conversation supports it. Otherwise the model is told once, where it could
 * mend the call, and then the user is asked. A tool that declares no checks never waits for the user on this account.
 */
export function decide(call: RunCall, evidence: Evidence): Verdict {
  if (call.tool?.effect !== 'write' || call.state === 'done') return { kind: 'run' };
  const twin = resultOfTwin(call, evidence);
  if (twin) return { kind: 'mend', result: twin };

  const tool = evidence.tools.get(call.name)!;
  const checks = tool.guide?.checks;
  const finding = mayRedoEarlierMessage(call, tool, evidence)
    ? FINDINGS.repeat
    : checks && find(call, tool, checks, evidence);
  if (!finding) return { kind: 'run' };

  const wasTold = evidence.earlier.some(({ name, result }) => name === call.name && result?.code === 'doubted');
  if (finding.advice && (!checks || (evidence.mayMend && !wasTold))) {
    return { kind: 'mend', result: failure('doubted', finding.advice) };
  }
  return { kind: 'ask', doubt: doubtOf(finding, evidence.context.locale) };
}

function find(call: RunCall, tool: ToolEntry, checks: Checks, evidence: Evidence): Finding | null {
  const { amounts, context, earlier, round, tools } = evidence;
  const own = amountsOf(call.args!, tool);
  if (own.length > 0 && context.files?.some(({ picture }) => picture)) return FINDINGS.picture;
  if (onlyAsks(amounts.reading)) return FINDINGS.onlyAsked;
  if (!changesWhatExists(call, tools) && mayRedoEarlierRound(call, tool, evidence)) return FINDINGS.repeatInRun;

  if (changesWhatExists(call, tools)) {
    const made = earlier.filter(({ result }) => result?.success && !result.repeated);
    const changes = [...made, ...round].filter((each) => changesWhatExists(each, tools));
    if (changes.length > MAX_CHANGES_UNASKED) return FINDINGS.manyChanges;
  }

  for (const amount of own) {
    const support = amounts.of(amount, checks.notAfter);
    if (support.kind === 'marked') return FINDINGS.otherNumber(amount, support.by, statedAmounts(checks, evidence));
    if (support.kind === 'none') return FINDINGS.unsupportedAmount(amount, statedAmounts(checks, evidence));
  }
  const other = otherReadingOf(call, tool, evidence);
  return other && FINDINGS.otherReading(other);
}

function statedAmounts({ notAfter = [] }: Checks, { amounts: { reading } }: Evidence): string[] {
  return amountsIn(reading)
    .filter((amount) => !Number.isNaN(amount.value) && !markOf(reading, amount, notAfter))
    .slice(0, MAX_AMOUNTS_TOLD)
    .map(({ from, to, value }) => [...new Set([reading.message.slice(from, to), String(value)])].join(' = '));
}
