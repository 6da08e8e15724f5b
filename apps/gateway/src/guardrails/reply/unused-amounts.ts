import { inLanguage } from '#contracts';
import { amountsIn, markOf, type NumberMention, onlyAsks } from '#language';
import { amountsOf, callsIn, changesWhatExists, checksOf, type Conversation, readingFor } from '../evidence.js';

const MAX_TOLD = 20;

/** Tells a JSON plan of the amounts that still need a call. Without it, a small model makes only the first call. */
export function planNote(conversation: Conversation): string | undefined {
  const unused = unusedAmounts(conversation);
  const calls = callsIn(conversation.current, conversation.tools);
  if (calls.length === 0 && unused.length > 1)
    return `The message has ${unused.length} amounts: ${unused.join(', ')}. Give all the actions that it needs in one answer.`;
  if (calls.some(({ result }) => result.success) && unused.length > 0)
    return `Those calls are done. No call has yet used ${unused.join(' or ')} from the message.`;
  return undefined;
}

/** Tells the user of the amounts that no write has used. */
export function unusedNote(conversation: Conversation): string | undefined {
  const unused = unusedAmounts(conversation);
  if (unused.length === 0) return undefined;
  return inLanguage(
    conversation.current.context!.locale,
    `（消息里的 ${unused.join('、')} 没有用到。）`,
    `(Nothing was done with ${unused.join(', ')}.)`,
  );
}

/** The amounts that the message states and none of its writes has used so far, as the user wrote them. */
export function unusedAmounts({ current, tools }: Conversation): string[] {
  const calls = callsIn(current, tools);
  const takers = [...tools.values()].filter((tool) => tool.offered && checksOf({ tool })?.amounts);
  const toolset = calls[0]?.tool?.toolset ?? takers[0]?.toolset;
  const own = takers.filter((tool) => tool.toolset === toolset);
  // Once another toolset has been called, the numbers may have been for that.
  if (!own[0] || calls.some(({ tool }) => tool && tool.toolset !== toolset)) return [];
  const reading = readingFor(own[0], { current });
  if (onlyAsks(reading)) return [];
  const writes = calls.filter(({ effect, result }) => {
    const isDecided = result.success ? effect === 'write' : ['declined', 'outcome_unknown'].includes(result.code);
    return isDecided && !result.repeated;
  });
  // An amount may have served to pick what such a write acts on, as in "delete the one for 35".
  if (writes.some((write) => !checksOf(write)?.amounts || changesWhatExists(write))) return [];
  // Before any write, it is not known which tool the numbers are for.
  const candidates = writes.length > 0 ? writes : own.map((tool) => ({ tool }));
  const marks = [...new Set(candidates.flatMap((each) => checksOf(each)?.notAfter ?? []))];
  const stated = amountsIn(reading).filter((amount) => !markOf(reading, amount, marks));
  const unused = [...stated];
  for (const amount of writes.flatMap(amountsOf)) {
    const isIt = ({ value }: NumberMention): boolean => value === Math.abs(amount);
    // An amount that the model worked out has used up the stated ones.
    if (!stated.some(isIt)) return [];
    if (unused.some(isIt)) unused.splice(unused.findIndex(isIt), 1);
  }
  return unused.slice(0, MAX_TOLD).map(({ from, to }) => current.message.slice(from, to));
}
