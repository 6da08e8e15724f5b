import type { NumberMention } from '../amounts/find-numbers.js';
import { mayBeMoney, type ReadClause, type Reading } from '../read-message.js';
import { blankOut } from '../text/pattern.js';
import type { TimeMention } from '../times/find-times.js';
import { describesThing, isAside, SETTLING } from './asides.js';

/** An amount with the time at which it was paid, as far as the message says. */
export interface DatedAmount {
  amount: NumberMention;
  clause: ReadClause;
  time?: TimeMention;
  /** The time plainly belongs to this amount. Otherwise it was carried over, or has a rival. */
  clear: boolean;
}

const JUST_NOW = /刚才|刚刚|刚[买花付交充收到发]|现在|\bjust (?:now|paid|bought|spent|got)\b|\bnow\b/;
const YET_TO_COME = /(?<![主需只重])要|将|到期|打算|准备|\b(?:will|due|going to|upcoming|coming)\b|'ll\b/;
const EACH_DAY = /每天|各|分别|都是|\b(?:each|every|per|a) day\b|\bboth days\b/;
/** What may stand beside a time in a clause that only dates what came before: "…，是昨天的". */
const AFTERTHOUGHT =
  /^(?:[□ ()]|[都这那全]|[两三几]?笔|是|在|日期|时间|记在?|算|到|[早晚]上|[上中下]午|天|.?的事?|忘了?记了?|漏记了|补记?|一下|\b(?:that|this|it|was|were|both|all|on|from|for|dated?|paid|bought|morning|afternoon|evening|night|forgot to (?:log|add|record))\b){1,40}$/;

/** Pairs every possible amount of a message with its time. */
export function dateAmounts(reading: Reading): DatedAmount[] {
  const dated: DatedAmount[] = [];
  let carried: { time: TimeMention; fresh: boolean } | undefined;
  /** The amounts since the last time phrase that have none. */
  let undated: DatedAmount[] = [];

  for (const clause of reading.clauses) {
    const times = clause.times.filter((time) => !isAside(reading, time) && !describesThing(reading, time));
    const amounts = clause.numbers.filter(mayBeMoney);
    const last = times.at(-1);
    if (!last && JUST_NOW.test(clause.text)) [carried, undated] = [undefined, []];

    if (amounts.length === 0) {
      if (!last) continue;
      if (undated.length > 0 && isAfterthought(clause) && !opensMore(reading, clause)) {
        for (const entry of undated) Object.assign(entry, { time: last, clear: undated.length === 1 });
      }
      carried = { time: last, fresh: times.length === 1 && !YET_TO_COME.test(clause.text) };
      undated = [];
    } else if (last) {
      const own = pairWithin(clause, amounts, times);
      // "Coffee 4 and a bagel 3 yesterday" dates both.
      const shared = clause.opener === 'and' && last.from > amounts[0]!.from;
      if (shared) for (const entry of undated) entry.time = times[0];
      for (const entry of own) dated.push(entry);
      carried = { time: last, fresh: false };
      undated = [];
    } else {
      const time = carried && !isAhead(carried.time, reading.today) ? carried.time : undefined;
      const clear = Boolean(time && carried?.fresh) && !SETTLING.test(clause.text) && !/[。.!?]/.test(clause.opener);
      for (const amount of amounts) {
        const entry = { amount, clause, time, clear };
        dated.push(entry);
        if (!time) undated.push(entry);
      }
      if (carried) carried.fresh = false;
    }
  }
  return dated;
}

const isAhead = (time: TimeMention, today: string): boolean => (time.readings[0]?.start ?? today) > today;

function isAfterthought({ text, times, from }: ReadClause): boolean {
  const spans = times.map((time) => ({ from: time.from - from, to: time.to - from }));
  const rest = blankOut(text, spans).replace(/□+/g, '□');
  return rest.length <= 30 && AFTERTHOUGHT.test(rest);
}

/** "Lunch 12. Yesterday, taxi 20": the time opens the next entry. */
const opensMore = ({ text }: Reading, clause: ReadClause): boolean =>
  !/的|\bwas\b/.test(clause.text) && /\d/.test(text.slice(clause.to, clause.to + 40));

/** Within a clause, times either all lead their amounts (昨天午饭35 今天打车20) or all follow them. */
function pairWithin(clause: ReadClause, amounts: NumberMention[], times: TimeMention[]): DatedAmount[] {
  const leading = times[0]!.from < amounts[0]!.from;
  const plain = times.length <= amounts.length && !YET_TO_COME.test(clause.text) && !EACH_DAY.test(clause.text);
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
