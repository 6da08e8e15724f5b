import type { NumberMention } from '../amounts/find-numbers.js';
import { mayBeMoney, type ReadClause, type Reading } from '../read-message.js';
import { anyOf, blankOut, pattern, textAfter, textBefore, type Span } from '../text/pattern.js';
import type { TimeMention } from '../times/find-times.js';
import { describesThing, isAside, isAttribute, SETTLING } from './asides.js';

/** An amount with the time at which it was paid, as far as the message says. */
export interface DatedAmount {
  amount: NumberMention;
  clause: ReadClause;
  time?: TimeMention;
  /** The time plainly belongs to this amount. Otherwise it was carried over, or may be that of something else. */
  clear: boolean;
}

const JUST_NOW = /刚才|刚刚|刚[买花付交充收到发]|现在|\bjust (?:now|paid|bought|spent|got)\b|\bnow\b/;
const CORRECTING = /(?:不对|错了|哦不|\b(?:wait|sorry|i meant?|actually|no))[，, ]{1,2}(?:应该)?(?:是|it was |on )?$/;

/** With these, the named day may not be the day of payment: it is ahead, one of several, past midnight or an event's. */
const MAY_DIFFER = pattern`
  (?<![主需只重])要 | ${anyOf('将 打算 准备 先记 提前 每天 各 分别 都是 凌晨 半夜 的.{0,6}票')} | 'll\b
  | \b${anyOf('will going_to upcoming coming early in_advance (?:each|every|per|a)_day both_days midnight \\d_?am flights? tickets? for_the')}\b`;

/** What may stand beside a time in a clause that only dates what came before: "…，是昨天的". */
const ONLY_DATES = pattern`^(?: [□\x20()都这那全是在算到天] | [两三几]?笔 | 日期 | 时间 | 应该 | 记在? | [早晚]上 | [上中下]午 | .?的事? | 忘了?记了? | 漏记了 | 补记? | 一下
  | \b${anyOf('that this it was were both all on from for dated? paid bought morning afternoon evening night forgot_to_(?:log|add|record)')}\b ){1,12}$`;
/** What may stand beside an amount in a clause that only prices what came before: "…，我付了268". */
const ONLY_PRICES = pattern`^(?: [□\x20我了] | ${anyOf('一共 总共 共 花 付 用 实付 消费')} | \b${anyOf('i we it that paid spent cost was came to total in me')}\b ){1,12}$`;

/** The times of a clause that may say when something was paid. */
export const datingTimes = (reading: Reading, times: TimeMention[]): TimeMention[] =>
  times.filter((time) => !isAside(reading, time) && !describesThing(reading, time));

/** Pairs every possible amount of a message with its time. */
export function dateAmounts(reading: Reading): DatedAmount[] {
  const dated: DatedAmount[] = [];
  /** The last time so far. It is `unused` while no amount has taken it. */
  let carried: { time: TimeMention; clause: ReadClause; unused: boolean } | undefined;
  /** The amounts since the last time phrase that have none. */
  let undated: DatedAmount[] = [];

  for (const clause of reading.clauses) {
    const times = datingTimes(reading, clause.times);
    const amounts = clause.numbers.filter(mayBeMoney);
    const last = times.at(-1);
    if (!last) {
      if (JUST_NOW.test(clause.text)) [carried, undated] = [undefined, []];
      const time = carried && carriesOver(reading, carried.time, clause) ? carried.time : undefined;
      for (const amount of amounts) {
        const clear = Boolean(
          time && carried?.unused && !MAY_DIFFER.test(carried.clause.text) && holdsOnly(ONLY_PRICES, clause, [amount]),
        );
        const entry = { amount, clause, time, clear };
        dated.push(entry);
        if (!time) undated.push(entry);
        if (carried) carried.unused = false;
      }
      continue;
    }
    if (amounts.length > 0) {
      // "Coffee 4 and a bagel 3 yesterday" dates both.
      if (clause.opener === 'and' && last.from > amounts[0]!.from) for (const entry of undated) entry.time = times[0];
      for (const entry of pairWithin(reading, clause, amounts, times)) dated.push(entry);
    } else if (holdsOnly(ONLY_DATES, clause, clause.times) && !opensMore(reading, clause)) {
      const entries = CORRECTING.test(textBefore(reading.text, last.from)) ? dated.slice(-1) : undated;
      for (const entry of entries) Object.assign(entry, { time: last, clear: entries.length === 1 });
    }
    carried = { time: last, clause, unused: amounts.length === 0 && times.length === 1 };
    undated = [];
  }
  return dated;
}

function carriesOver(reading: Reading, time: TimeMention, clause: ReadClause): boolean {
  if ((time.readings[0]?.start ?? '') > reading.today) return false;
  // In "上周五买的鞋退了，退款200" the time stays with the shoes.
  return !isAttribute(reading, time) || !(SETTLING.test(clause.text) || /[。.!?]/.test(clause.opener));
}

const MAX_FILLER_LENGTH = 30;

function holdsOnly(filler: RegExp, { text, from }: ReadClause, spans: Span[]): boolean {
  const inClause = spans.map((span) => ({ from: span.from - from, to: span.to - from }));
  const rest = blankOut(text, inClause).replace(/□+/g, '□');
  return rest.length <= MAX_FILLER_LENGTH && filler.test(rest);
}

/** "Lunch 12. Yesterday, taxi 20": the time opens the next entry. */
const opensMore = ({ text }: Reading, clause: ReadClause): boolean =>
  !/的|\bwas\b/.test(clause.text) && /\d/.test(textAfter(text, clause.to));

/** Within a clause, times either all lead their amounts (昨天午饭35 今天打车20) or all follow them. */
function pairWithin(
  reading: Reading,
  clause: ReadClause,
  amounts: NumberMention[],
  candidates: TimeMention[],
): DatedAmount[] {
  // Of the two times in "周一借的100今天还了", the one on the verb counts.
  const surplus = candidates.length > amounts.length;
  const onVerbs = candidates.filter((time) => !isAttribute(reading, time));
  const times = surplus && onVerbs.length > 0 ? onVerbs : candidates;
  const leading = times[0]!.from < amounts[0]!.from;
  const plain = !surplus && !MAY_DIFFER.test(clause.text);
  let passed = 0;
  let previous: TimeMention | undefined;
  return amounts.map((amount) => {
    while ((times[passed]?.from ?? Infinity) < amount.from) passed++;
    const time = leading ? times[passed - 1] : (times[passed] ?? times.at(-1));
    const clear = plain && (time !== previous || times.length === 1);
    previous = time;
    return { amount, clause, time, clear };
  });
}

/** The one day that a time names, if it does. */
export function dayNamed(time: TimeMention | undefined): string | undefined {
  const [reading] = time?.readings ?? [];
  return reading && reading.start === reading.end ? reading.start : undefined;
}
