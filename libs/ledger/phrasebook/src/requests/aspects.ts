// What a question asks beyond its filters: a grouping, an average, what to leave out, or what moved most.
import type { Args } from '#contracts';
import { anyOf, blankOut, fold, pattern, type Reading, type Span } from '#language';
import { readMessage } from '#ledger/words';
import type { Book } from '../book.js';
import { findCategory } from '../categories.js';

export interface Aspects {
  args: Args;
  /** It asks what moved most, so it compares even where it names one period. */
  isOfChange: boolean;
  /** The message without the words that were read. */
  rest: Reading;
}

/** 按商家, 商家排行, 哪家店花得最多, "by merchant", "top 5 merchants" and "which shop". */
const byOrRanked = (chinese: string, english: string): RegExp => pattern`
  (?:按照?|[各每]个?|哪[个些家张]?|最多的|前[\d三五十]{1,2}[个名家的]?)${chinese}(?:分组?|排[行名序]榜?)? | ${chinese}排[行名]榜?
  | \b(?:by|per|each|which|what|(?:top|biggest|largest)(?:\s(?:\d{1,2}|three|five|ten))?)\s${english}\b`;

const GROUPINGS = {
  merchant: byOrRanked('商[家户店]|店[铺家]?', 'merchants?|shops?|stores?|payees?|vendors?'),
  account: byOrRanked('账户|(?:银行)?卡|[支付]{2}方式|付款方式', 'accounts?|(?<!by )cards?|payment methods?'),
  member: byOrRanked('成员|记账人', 'members?'),
  owner: pattern`${byOrRanked('(?:付款)?人(?!情)', 'person|owner|payer')} | 谁(?=花[得的钱了]?[最更比多]) | \bwho(?=\s(?:spen[dt]s?|paid)\s(?:the\smost|most|more)\b)`,
  tag: byOrRanked('标签', 'tags?'),
  weekday: pattern`${byOrRanked('星期几?|周几', 'weekday|days? of (?:the )?week')} | (?:星期|周|礼拜)几`,
};

const UNITS = {
  day: ['天|日', 'day', 'daily'],
  week: ['周|星期|礼拜', 'week', 'weekly'],
  month: ['月', 'month', 'monthly'],
  entry: ['[笔次顿单杯]', 'entry|transaction|purchase|visit|time|meal', '(?!)'],
} as const;
const AVERAGE = /平均(?:下来)?|(?<=[日周月笔])均|\b(?:on )?average\b/;
const AVERAGES = Object.entries(UNITS).map(
  ([per, [chinese, noun, adjective]]) =>
    [
      per,
      pattern`[每一]个?${chinese} | ${chinese}(?=均) | \b(?:per|an?|each|every)\s${noun}\b | \b${adjective}\b`,
    ] as const,
);

const MOVED = pattern`(?:哪[些个里项类]?(?:分类|方面)?|什么)?(?:变化|涨得?|增[加长]得?|差别)了?最[大多] | 多花在了?哪[里儿]?了?
  | \bwhat(?:'s|\shas)?\s(?:moved|changed|went\sup)(?:\s(?:the\s)?most)?`;

const LEFT_OUT = [
  pattern`${anyOf('除了 除去 除开 不算 不含 不包[括含] 排除')} ([^\s，,。?□]{1,40}?)
    (?:[以之]外|外(?![卖出])|(?=[\s，,。?□的呢我花还最哪谁每各]|[一总]?共|支出|消费|平均|按|$))`,
  pattern`\b(?:(?:on\s)?(?:everything|anything|all)\sbut
    | (?:(?:on\s)?(?:everything|anything)\s)?${anyOf('except except_for excluding without besides not_counting not_including apart_from other_than')})
    \s([^,.?□]{1,60}?) (?=\s?(?:[,.?□]|$)|\s(?:in|during|by|per|for|how|what|on\saverage)\b)`,
].map(({ source }) => new RegExp(source, 'd'));

export function aspectsOf(reading: Reading, chinese: boolean, book: Book): Aspects {
  const { text, message, today } = reading;
  const [args, read]: [Args, Span[]] = [{}, []];
  const take = (match: RegExpExecArray | null): boolean =>
    Boolean(match && read.push({ from: match.index, to: match.index + match[0].length }));

  const exclusion = LEFT_OUT.map((form) => form.exec(blankOut(text, reading.times))).find(Boolean);
  const things = exclusion ? message.slice(...exclusion.indices![1]!).split(/[和与及跟、]| and | or /) : [];
  const exclude = things.flatMap((thing) => thingNamed(thing.trim(), chinese, book) ?? []);
  if (exclusion && exclude.length === things.length && take(exclusion)) args.exclude = exclude;

  const grouping = Object.entries(GROUPINGS).find(([, words]) => take(words.exec(text)));
  if (grouping) args.groupBy = grouping[0];
  const average = AVERAGE.test(text) && AVERAGES.find(([, words]) => take(words.exec(text)));
  if (average && take(AVERAGE.exec(text))) args.average = average[0];
  const isOfChange = take(MOVED.exec(text));

  if (read.length === 0) return { args, isOfChange, rest: reading };
  const kept = message.split('').filter((_, at) => !read.some(({ from, to }) => from <= at && at < to));
  return { args, isOfChange, rest: readMessage(kept.join('').replace(/ {2,}/g, ' ').trim(), today) };
}

/** Only what is known to be a category, a thing, an account or a tag. 除了工作日 names none, and no title holds it. */
function thingNamed(typed: string, chinese: boolean, { accounts }: Book): string | undefined {
  const word = fold(typed).replace(/^(?:the|my|our) /, '');
  if (/^#./.test(word)) return typed;
  const account = accounts.find(({ name, aliases = [] }) => [name, ...aliases].some((one) => fold(one) === word));
  const known = findCategory(word, chinese);
  if (account || !known || !/^(?:e?s|[费钱类])?$/.test(word.replace(known.word, ''))) return account?.name;
  return known.whole ? known.name : known.word.replace(/(?<=grocer|batter)(?:y|ies)$/, '');
}

/** As many whole months before a period of months, or else as many days. */
export function periodBefore({ startDate, endDate }: Args): Args {
  const [first, last] = [startDate, endDate].map((date) => new Date(String(date))) as [Date, Date];
  const DAY_MS = 86_400_000;
  const next = new Date(last.getTime() + DAY_MS);
  const months = (next.getUTCFullYear() - first.getUTCFullYear()) * 12 + next.getUTCMonth() - first.getUTCMonth();
  const isOfMonths = first.getUTCDate() === 1 && next.getUTCDate() === 1;
  const start = isOfMonths
    ? Date.UTC(first.getUTCFullYear(), first.getUTCMonth() - months)
    : 2 * first.getTime() - next.getTime();
  const dayOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10);
  return { startDate: dayOf(start), endDate: dayOf(first.getTime() - DAY_MS) };
}
