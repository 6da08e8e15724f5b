import { amountsIn, type Reading } from '#language';
import { findCategory } from '../categories.js';
import type { Conversation } from '../conversation.js';
import { findParties } from '../grammar/parties.js';
import * as is from '../grammar/vocabulary.js';
import { categoryOf } from '../recording/category-of.js';
import type { PlannedCall, Step } from '../step.js';
import { paymentIn } from './payment.js';

/** The message has only pictures to record from. With an amount in its words, a picture is just that entry's receipt. */
export function leavesItToPictures(reading: Reading, { current }: Conversation): boolean {
  const files = current.context?.files ?? [];
  return files.length > 0 && files.every(({ picture }) => picture) && amountsIn(reading).length === 0;
}

/** An entry for each picture's payment, which the gateway puts to the user. No text in a picture is read as a request. */
export function readPictures(reading: Reading, conversation: Conversation): Step | null {
  const { current, book, chinese, today, beforeModel } = conversation;
  if (current.outcomes.length > 0) return null;
  if (is.REFUSED.test(reading.text)) return { say: 'notRecorded' };
  if (beforeModel && is.ASKED.test(reading.text) && !is.RECORD.test(reading.text)) return { say: 'question' };

  const pictures = current.context!.files!;
  const [named, another] = findParties(reading.message, book).flatMap(({ party }) => party.fits);
  const told = another || named?.kind === 'person' ? undefined : named;
  const calls = pictures.flatMap(({ id, rows }): PlannedCall | [] => {
    const payment = rows && paymentIn(rows, book, today, told);
    if (!payment) return [];
    const { type, amount, currency, merchant, date, account } = payment;
    // The user's "lunch" says more of the category than a shop's name does.
    const title = [reading.text, merchant ?? ''].find((words) => findCategory(words, chinese)) ?? merchant ?? '';
    const category = categoryOf({ type, amount, title }, { book, chinese, purchases: [] });
    const entry = { category, amount, currency, title: merchant || category, receipt: id };
    const more = { ...(type !== 'expense' && { type }), ...(date && { date }), ...(account && { account }) };
    return { name: 'create_item', args: { ...entry, ...more } };
  });
  if (calls.length === 0) return { say: 'noPaymentInPicture' };
  return { calls: calls.length < pictures.length ? calls.map((call) => ({ ...call, doubt: 'unreadPicture' })) : calls };
}
