import type { Conversation } from '../conversation.js';
import { saysYes } from '../grammar/yes-or-no.js';
import { draftOf } from '../replies/draft.js';
import { itemsIn } from '../replies/report.js';
import { callTo, type PlannedCall, type Step } from '../step.js';
import { record } from './record.js';
import type { Telling } from './telling.js';

const PURCHASES_SEARCHED = 30;

const callsOf = (step: Step | null): PlannedCall[] =>
  step && 'calls' in step ? step.calls : step && 'draft' in step ? step.draft : [];

/** The next step in recording a message. A refund first looks for its purchase, to take its category. */
export function carryOutRecording(telling: Telling, conversation: Conversation): Step | null {
  const { current, history, book, chinese, offered } = conversation;
  const [lookUp, ...later] = current.outcomes;
  if (lookUp && (lookUp.name !== 'list_items' || later.length > 0)) return null;
  const filing = { book, chinese, purchases: lookUp ? itemsIn(lookUp.result) : [] };
  const step = record({ ...telling, isLate: telling.today !== conversation.today }, filing);
  const refunds = callsOf(step).filter(({ args }) => args.type === 'refund');
  if (refunds.length === 0 && lookUp) return null;
  if (refunds.length > 0 && !lookUp && offered.has('list_items')) {
    const minAmount = Math.min(...refunds.map(({ args }) => Number(args.amount ?? args.total)));
    return callTo('list_items', { type: 'expense', minAmount, pageSize: PURCHASES_SEARCHED });
  }
  if (!step || !('draft' in step) || !saysYes(current.message)) return step;
  // The book may have changed since the draft was shown. Then the user sees the new one.
  return draftOf(step.draft, conversation) === history.at(-1)?.reply ? { calls: step.draft } : step;
}
