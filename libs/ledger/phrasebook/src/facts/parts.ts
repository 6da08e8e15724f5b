// The forms that say what an amount was made of: 其中水果58, "of which 25 was wine".
import { exact } from '#language';
import { words, type Phrase } from '../grammar/phrase.js';
import { PAID, SOMEONE } from '../grammar/vocabulary.js';
import { readEntry } from './entries.js';
import type { Fact } from './fact.js';

const PART = /^其中|^of which |\bof (?:which|it|that) (?:was|is)\b/;
const INCLUDING = /^(?:包?含|包括|incl(?:uding|udes)? )/;
const FOR_ANOTHER = words`${SOMEONE}|[帮替]`;
const TOTAL = /^[^\d两二三四五六七八九十]*(?:[一总]共|总计|合计|total)/;

export const leftOf = (amount: number, parts: { amount: number }[] = []): number =>
  Math.round(parts.reduce((left, part) => exact(left - part.amount), amount) * 1000) / 1000;

/**
 * A part of anything but spending is no entry of its own, since the whole already holds it. Of a transfer, it is the
 * interest or the fee: that much is spent, and the rest moves. Undefined if the phrase is no such part.
 */
export function splitOffPart(phrase: Phrase, last: Fact | undefined): Fact[] | undefined {
  if (!last || last.type === 'expense' || !(phrase.has(PART) || phrase.has(INCLUDING))) return undefined;
  const part = readEntry(
    phrase
      .without(PART)
      .without(INCLUDING)
      .without(/是|\bwas\b/),
    false,
  );
  last.doubtful = true;
  if (last.type !== 'transfer' || !(part.amount < last.amount)) return [];
  last.amount = leftOf(last.amount, [part]);
  return [{ ...part, type: 'expense', account: last.account, currency: last.currency, time: last.time, partOf: last }];
}

/** Adds a phrase to the parts of the last fact, if it is one. A list of parts goes on until they add up. */
export function addPart(phrase: Phrase, last: Fact | undefined): boolean {
  if (last?.type !== 'expense') return false;
  const goesOn =
    last.parts && leftOf(last.amount, last.parts) > 0 && phrase.amounts[0]?.time === last.time && !phrase.has(PAID);
  if (!goesOn && !phrase.has(PART)) return false;
  const { title, amount, doubtful } = readEntry(phrase.without(PART).without(/是|\bwas\b/), false);
  last.parts = [...(last.parts ?? []), { title, amount }];
  last.doubtful ||= doubtful || phrase.has(FOR_ANOTHER);
  return true;
}

/** 盒马一共286，水果58，菜228: the entries after a total are its parts. */
export function gatherParts(facts: Fact[]): Fact[] {
  const [first, ...others] = facts;
  if (!first || first.parts || others.length === 0 || !first.phrase.has(TOTAL)) return facts;
  const left = leftOf(first.amount, others);
  if (left < 0 || facts.some(({ type, time }) => type !== 'expense' || time !== first.time)) return facts;
  const isSure = left === 0 && others.length > 1 && !facts.some(({ doubtful }) => doubtful);
  return [{ ...first, parts: others, doubtful: !isSure }];
}
