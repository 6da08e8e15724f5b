import type { Args } from '#contracts';
import { amountsIn, blankOut, textAfter, textBefore, type Reading, type TimeMention } from '#language';
import type { Book } from '../book.js';
import { findCategory } from '../categories.js';
import { phrasesOf, words } from '../grammar/phrase.js';
import { NAME, SOMEONE } from '../grammar/vocabulary.js';
import { thingIn } from '../facts/entries.js';
import { personIn } from '../facts/fact.js';

const NAMED = [
  /(?:搜索?|查找|包含|关于)一?下? ?([^\s，,。?的]{1,20})/d,
  /在([^\s，,。?]{2,12}?)(?:上面?|方面)?(?:一共|总共)?(?:花|消费|买)/d,
  /\b(?:search(?: for)?|find|containing|matching|(?:spen[dt]|spending|went|pay|paid) +(?:on|at|for)) (?!(?:all|my|the|in|each|every|average|total|what|how|out)\b)([a-z□][a-z□'-]{1,30})/d,
];

/** In "spent on weekdays" and 在晚上花了, the word says when, and no title holds it. */
const KIND_OF_TIME = /[日天末晚早午夜]$|(?:days|weekends?|nights?|mornings?|evenings?)$/;

/** The category that a question names, or else the word to search for. */
export function subjectOf(reading: Reading, chinese: boolean): Args {
  const text = blankOut(reading.text, reading.times, ' ');
  const known = findCategory(text.replace(/其他|\bother\b|\bbook\b/g, ''), chinese);
  if (known?.whole) return { category: known.name };
  const [from, to] = NAMED.map((expression) => expression.exec(text)?.indices?.[1]).find(Boolean) ?? [];
  const named =
    from === undefined || KIND_OF_TIME.test(text.slice(from, to)) ? undefined : reading.message.slice(from, to);
  if (known && known.word.length > 1 && (!named || named.toLowerCase().startsWith(known.word.split(' ')[0]!))) {
    // The stem finds both "grocery" and "groceries".
    return { keyword: known.word.replace(/(?<=grocer|batter)(?:y|ies)$/, '') };
  }
  if (named) return { keyword: named };
  return known && /[吃喝车]/.test(known.word) ? { category: known.name } : {};
}

export function periodOf(time: TimeMention | undefined): Args {
  const [days] = time?.readings ?? [];
  return days ? { startDate: days.start, endDate: days.end } : {};
}

export function typeFilterOf({ text }: Reading): Args {
  const types = Object.entries({
    income: /收入|进账|\b(?:income|earnings)\b/,
    refund: /退款|\brefunds?\b/,
    expense: /支出|消费|开销|花销|\b(?:expenses?|spending|purchases?)\b/,
  }).filter(([, words]) => words.test(text));
  return types.length === 1 ? { type: types[0]?.[0] } : {};
}

/** 超过100的, "under 20". An amount with no such word is looked for exactly. */
export function amountFilterOf(reading: Reading): Args {
  const { text } = reading;
  const filter: Args = {};
  for (const { from, to, value } of amountsIn(reading)) {
    const around = `${textBefore(text, from)}□${textAfter(text, to)}`;
    const atMost = /(?:不超过|[低小少]于|不到|under|below|less than|at most) ?□|□以[下内]/.test(around);
    const atLeast = !atMost && /(?:超过|[高大多]于|over|above|more than|at least) ?□|□以上/.test(around);
    if (!atMost && value > 0) filter.minAmount = value;
    if (!atLeast && value > 0) filter.maxAmount = value;
  }
  return filter;
}

const GROUPS = {
  day: /每[天日]|按[天日]|哪天|\b(?:by|per|each) day|\bdaily|which day/,
  month: /每个?月|按月|各月|哪个月|\b(?:by|per|each) month|\bmonthly|which month/,
};

export const groupingIn = (text: string): string | undefined =>
  Object.entries(GROUPS).find(([, words]) => words.test(text))?.[0];

const SPENDER = words`(?<![给和跟为帮替请带陪])(?<who>${SOMEONE}|^[a-z]{2,15})(?:的|一共|总共|都|用?▣)*(?=花|用了|消费|支出|开销|[赚挣买记]了|收入)
  |\b(?:did|has|does) (?!(?:i|we|you|it|that|this)\b)(?<name>${NAME}) (?:spen[dt]|earn|buy|bought|make|made|pay|paid)|(?<owner>${NAME})(?<!what|that|it)'s (?:spending|expenses|income)`;
const SPENT_ON = words`[给为](?<who>${SOMEONE}|孩子|娃)`;

/** The account that a question names, and the person. The ledger refuses a member whom the book lacks, and says so. */
export function scopeOf(reading: Reading, book: Book): Args {
  const phrases = phrasesOf(reading, book).map(({ phrase }) => phrase);
  const { who, name, owner } = phrases.map((phrase) => phrase.match(SPENDER)).find(Boolean) ?? {};
  const spender = who ?? name ?? owner;
  // "Uber" has the shape of a name.
  const member = spender && !(spender.has(/[a-z]/) && thingIn(spender)) ? personIn(spender).name : undefined;
  const keyword = phrases.map((phrase) => phrase.match(SPENT_ON)?.who?.typed).find(Boolean);
  const party = phrases
    .flatMap(({ parties }) => parties)
    .filter(({ name }) => name !== member && name !== keyword)
    .find(({ kind, vague, fits }) => !vague && (fits.length > 0 || kind !== 'investment'));
  const account = party?.fits.length === 1 ? party.fits[0]?.name : party?.name;
  return { ...(member && { member }), ...(keyword && { keyword }), ...(account && { account }) };
}
