import { type Conversation, mayAnswerModel } from '../conversation.js';
import { itemsIn } from '../replies/report.js';
import { asDrafts, callTo, type Step } from '../step.js';
import { record } from './record.js';
import type { Telling } from './telling.js';

const MAX_PURCHASES_SEARCHED = 30;

/** The next step in recording a message. A refund first looks for its purchase, to take its category. */
export function carryOutRecording(telling: Telling, conversation: Conversation): Step | null {
  const { current, book, chinese, offered, beforeModel } = conversation;
  const [lookUp, ...later] = current.outcomes;
  if (lookUp && (lookUp.name !== 'list_items' || later.length > 0)) return null;

  const filing = { book, chinese, beforeModel, purchases: lookUp ? itemsIn(lookUp.result) : [] };
  const step = record(
    { ...telling, isLate: telling.today !== conversation.today, isUnattended: current.context?.unattended },
    filing,
  );
  // A look-up would make the turn the phrasebook's own, so a draft that a model is to see first has none.
  if (beforeModel && step && 'calls' in step && (mayAnswerModel(conversation) || step.calls.some(({ doubt }) => doubt)))
    return { calls: asDrafts(step.calls) };
  const refunds = step && 'calls' in step ? step.calls.filter(({ args }) => args.type === 'refund') : [];
  if (refunds.length === 0) return lookUp ? null : step;
  if (lookUp || !offered.has('list_items')) return step;

  const minAmount = Math.min(...refunds.map(({ args }) => Number(args.amount ?? args.total)));
  return callTo('list_items', { type: 'expense', minAmount, pageSize: MAX_PURCHASES_SEARCHED });
}
