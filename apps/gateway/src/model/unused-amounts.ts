import { isChange, valuesAt } from '#contracts';
import { amountsIn, markOf, type NumberMention, onlyAsks, readingOf } from '#language';
import { guidedOutcomes } from './guided-outcomes.js';
import type { Question } from './types.js';

const MAX_TOLD = 20;

/** The amounts that a message states and none of its writes has used so far, as they were written. */
export function unusedAmounts({ current, tools }: Question): string[] {
  const reading = current.context && readingOf(current.message, current.context);
  if (!reading || onlyAsks(reading)) return [];
  const writes = guidedOutcomes(current.rounds, tools).flatMap(({ args, effect, guide, result }) => {
    const isDecided = result.success ? effect === 'write' : ['declined', 'outcome_unknown'].includes(result.code);
    return isDecided && !result.repeated ? [{ args: args ?? {}, ...guide?.checks }] : [];
  });
  // Such a write may have been picked by an amount, as in "delete the 35 lunch".
  if (writes.some((write) => !write.amounts || isChange(write, write.args))) return [];
  // Before any write, it is not known which tool the numbers are for.
  const checked = writes.length > 0 ? writes : tools.flatMap(({ guide }) => guide?.checks ?? []);
  const marks = [...new Set(checked.flatMap(({ notAfter = [] }) => notAfter))];
  const used = writes.flatMap(({ args, amounts = [] }) => amounts.flatMap((path) => valuesAt(args, path)));
  const stated = amountsIn(reading).filter((amount) => !markOf(reading, amount, marks));
  const unused = [...stated];
  for (const amount of used) {
    const isIt = ({ value }: NumberMention): boolean => value === Math.abs(amount as number);
    // An amount that was worked out has used up the stated ones.
    if (!stated.some(isIt)) return [];
    if (unused.some(isIt)) unused.splice(unused.findIndex(isIt), 1);
  }
  return unused.slice(0, MAX_TOLD).map(({ from, to }) => current.message.slice(from, to));
}
