import { fold } from '#grounding';
import type { Conversation, Exchange } from '../conversation.js';
import { itemsIn } from '../replies/report.js';
import { callTo, type Item, type Step } from '../step.js';
import type { Edit, Target } from './edits.js';

const MAX_CHOICES = 10;

/** Finds the entry that an edit means, in the conversation or else in the ledger, and changes only a sure match. */
export function carryOutEdit({ tool, target, changes }: Edit, { current, history }: Conversation): Step | null {
  const [lookUp, ...later] = current.outcomes;
  if (lookUp && (lookUp.name !== 'list_items' || !lookUp.result.success || later.length > 0)) return null;

  const found = lookUp ? itemsIn(lookUp.result) : lastSpokenOf(history).filter((item) => matches(item, target));
  if (!lookUp && found.length === 0) {
    const { keyword, amount, date } = target;
    const filters = { keyword, minAmount: amount, maxAmount: amount, startDate: date, endDate: date };
    return callTo('list_items', { ...filters, pageSize: MAX_CHOICES });
  }
  const [item] = found;
  if (!item) return { say: 'noSuchEntry' };
  return found.length === 1 || target.latest
    ? callTo(tool, { id: item.id, ...changes })
    : { say: 'whichEntry', items: found };
}

/** The entries of the last exchange that changed any, newest first. After a deletion or an undo there are none. */
function lastSpokenOf(history: Exchange[]): Item[] {
  const changed = history
    .map(({ outcomes }) => outcomes.filter(({ result }) => result.changeId))
    .findLast((list) => list.length > 0);
  return (changed ?? [])
    .filter(({ name }) => name === 'create_item' || name === 'update_item')
    .flatMap(({ result }) => itemsIn(result))
    .reverse();
}

function matches(item: Item, { keyword, amount, date }: Target): boolean {
  const named = keyword === undefined || fold(`${item.title} ${item.category}`).includes(fold(keyword));
  return named && (amount ?? item.amount) === item.amount && (date ?? item.date) === item.date;
}
