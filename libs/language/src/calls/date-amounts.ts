import type { NumberMention } from '../amounts/find-numbers.js';
import { mayBeAmount, type ReadClause, type Reading } from '../read-message.js';
import { anyOf, blankOut, pattern, textAfter, textBefore, type Span } from '../text/pattern.js';
import type { TimeMention } from '../times/find-times.js';
import { perVocabulary } from '../vocabulary.js';
import { describesThing, isAside, isAttribute } from './asides.js';

/** An amount with the time that the message gives for it. */
export interface DatedAmount {
  amount: NumberMention;
  clause: ReadClause;
  time?: TimeMention;
  /** The time plainly belongs to this amount. Otherwise it was carried over, or may be that of something else. */
  clear: boolean;
}

const CORRECTING = /(?:不对|错了|哦不|\b(?:wait|sorry|i meant?|actually|no))[，, ]{1,2}(?:应该)?(?:是|it was |on )?$/;

const grammarOf = perVocabulary((words) => ({
  justNow: pattern`刚才|刚刚|现在|\bnow\b|${words('justNow')}`,
  followUp: pattern`${words('followUps')}`,
  /** With these, the named day may not be the day to record: it is ahead, one of several, or past midnight. */
  mayDiffer: pattern`
    (?<![主需只重])要 | ${anyOf('将 打算 准备 提前 每天 各 分别 都是 凌晨 半夜')} | 'll\b | ${words('otherDay')}
    | \b${anyOf('will going_to upcoming coming early in_advance (?:each|every|per|a)_day both_days midnight \\d_?am for_the')}\b`,
  /** A clause that only gives the time of what came before: "…，是昨天的". */
  onlyTime: pattern`^(?: [□\x20()都这那全是在算到天] | 日期 | 时间 | 应该 | 记在? | [早晚]上 | [上中下]午 | .?的事? | 忘了?记了? | 漏记了 | 补记? | 一下 | ${words('besideTime')}
    | \b${anyOf('that this it was were both all on from for dated? morning afternoon evening night forgot_to_(?:log|add|record)')}\b ){1,12}$`,
  /** A clause that only gives the amount of what came before: "…, it came to 268". */
  onlyAmount: pattern`^(?: [□\x20我了] | 一共 | 总共 | 共 | ${words('besideAmount')} | \b${anyOf('i we it that was came to total in me')}\b ){1,12}$`,
}));

/** The times of a clause that may say when something happened. */
export const datingTimes = (reading: Reading, times: TimeMention[]): TimeMention[] =>
  times.filter((time) => !isAside(reading, time) && !describesThing(reading, time));

/** Pairs every possible amount of a message with its time. */
export function dateAmounts(reading: Reading): DatedAmount[] {
  const { justNow, mayDiffer, onlyTime, onlyAmount } = grammarOf(reading.vocabulary);
  const dated: DatedAmount[] = [];
  /** The last time so far. It is `unused` while no amount has taken it. */
  let carried: { time: TimeMention; clause: ReadClause; unused: boolean } | undefined;
  /** The amounts since the last time phrase that have none. */
  let undated: DatedAmount[] = [];

  for (const clause of reading.clauses) {
    const times = datingTimes(reading, clause.times);
    const amounts = clause.numbers.filter(mayBeAmount);
    const last = times.at(-1);
    if (!last) {
      if (justNow.test(clause.text)) [carried, undated] = [undefined, []];
      const time = carried && carriesOver(reading, carried.time, clause) ? carried.time : undefined;
      for (const amount of amounts) {
        const clear = Boolean(
          time && carried?.unused && !mayDiffer.test(carried.clause.text) && holdsOnly(onlyAmount, clause, [amount]),
        );
        const entry = { amount, clause, time, clear };
        dated.push(entry);
        if (!time) undated.push(entry);
        if (carried) carried.unused = false;
      }
      continue;
    }
    if (amounts.length > 0) {
      // "Ran 4 and swam 3 yesterday" dates both.
      if (clause.opener === 'and' && last.from > amounts[0]!.from) for (const entry of undated) entry.time = times[0];
      for (const entry of pairWithin(reading, clause, amounts, times)) dated.push(entry);
    } else if (holdsOnly(onlyTime, clause, clause.times) && !opensMore(reading, clause)) {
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
  // In "Friday's parcel came back, 20" the time belongs to the parcel.
  return (
    !isAttribute(reading, time) ||
    !(grammarOf(reading.vocabulary).followUp.test(clause.text) || /[。.!?]/.test(clause.opener))
  );
}

const MAX_FILLER_LENGTH = 30;

function holdsOnly(filler: RegExp, { text, from }: ReadClause, spans: Span[]): boolean {
  const inClause = spans.map((span) => ({ from: span.from - from, to: span.to - from }));
  const rest = blankOut(text, inClause).replace(/□+/g, '□');
  return rest.length <= MAX_FILLER_LENGTH && filler.test(rest);
}

/** In "Ran 12. Yesterday, swam 20" the time belongs to what follows. */
const opensMore = ({ text }: Reading, clause: ReadClause): boolean =>
  !/的|\bwas\b/.test(clause.text) && /\d/.test(textAfter(text, clause.to));

/** Within a clause, times either all lead their amounts (昨天跑步5 今天游泳2) or all follow them. */
function pairWithin(
  reading: Reading,
  clause: ReadClause,
  amounts: NumberMention[],
  candidates: TimeMention[],
): DatedAmount[] {
  // Of the two times in "周一订的100今天到了", the one on the verb counts.
  const surplus = candidates.length > amounts.length;
  const onVerbs = candidates.filter((time) => !isAttribute(reading, time));
  const times = surplus && onVerbs.length > 0 ? onVerbs : candidates;
  const leading = times[0]!.from < amounts[0]!.from;
  const plain = !surplus && !grammarOf(reading.vocabulary).mayDiffer.test(clause.text);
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
