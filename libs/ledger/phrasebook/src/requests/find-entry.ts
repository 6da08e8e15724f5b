import { DateTime } from 'luxon';
import { fold } from '#language';
import { endsInDeclinedDraft, type Exchange } from '../conversation.js';
import { itemsIn } from '../replies/report.js';
import { callTo, type Item, type Step } from '../step.js';
import type { Edit, Target } from './edits.js';

const MAX_CHOICES = 10;

/** The entries that an exchange's edit may mean: those that it looked up, or else those last spoken of. */
export function candidatesFor({ target }: Edit, { outcomes: [lookUp] }: Exchange, history: Exchange[]): Item[] {
  return lookUp ? itemsIn(lookUp.result) : lastSpokenOf(history).filter((item) => matches(item, target));
}

/** Finds the entry that an edit means, in the conversation or else in the ledger, and changes only a sure match. */
export function carryOutEdit(edit: Edit, current: Exchange, history: Exchange[], today: string): Step | null {
  const { tool, target, changes, restated } = edit;
  const [lookUp, ...later] = current.outcomes;
  if (lookUp && (!lookUp.name.startsWith('list_') || !lookUp.result.success || later.length > 0)) return null;

  // "No, it was 38" then means the draft, and must not change the entry before it.
  if (endsInDeclinedDraft(history) && !(target.keyword ?? target.amount ?? target.date)) return { say: 'draftDropped' };

  const found = candidatesFor(edit, current, history);
  if (!lookUp && found.length === 0) {
    const { keyword, amount, date } = target;
    // "That one" is the entry last written, which need not be the one with the latest date.
    if (!(keyword ?? amount ?? date)) return callTo('list_changes', { pageSize: 1 });
    // Without the old amount, a restated price could overwrite any earlier taxi.
    const since = restated && !amount ? DateTime.fromISO(today).minus({ day: 1 }).toISODate() : undefined;
    const filters = { keyword, minAmount: amount, maxAmount: amount, startDate: date ?? since, endDate: date };
    return callTo('list_items', { ...filters, pageSize: MAX_CHOICES });
  }
  const [item] = found;
  if (!item) return { say: 'noSuchEntry' };
  return found.length === 1 || target.latest
    ? callTo(tool, { id: item.id, ...changes })
    : { say: 'whichOfThese', items: found };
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
