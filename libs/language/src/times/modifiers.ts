import { BELOW_HUNDRED } from '../numbers/english.js';
import { numberOf } from '../numbers/number.js';
import { pattern, textAfter, textBefore } from '../text/pattern.js';
import type { Part } from './rule.js';
import { daysAfter, untilToday, VAGUE, weekOf } from './when.js';

const SINCE = /(?:\bsince|\bso far(?: in| for)?,?|\bstarting(?: from| on| in)?|自从) ?$/;
const UNTIL_NOW = pattern`^~(?: 以来 | 至今 | 迄今 | 目前(?:为止)? | (?:开始|起|[之以]后)?一?直?(?:到|截至|截止到?)(?:现在|目前|今)(?:为止)? | 起(?![床来飞了])
  | so\x20far | to\x20date | onwards? | (?:up\x20)?(?:to|until|till|through)\x20now )`;

const OFFSET_BEFORE = pattern`\b(?:(?:the\x20)?(?:day|night)|(\d{1,2}|${BELOW_HUNDRED})\x20days)\x20(before|after)\x20$`;
const OFFSET_AFTER = /^的?(?:后?的?第二天|次日|隔天|([前后])一[天晚])/;

const BOUND_BEFORE =
  /(?:\b(?:before|after|until|till|as of|up to|prior to|except|excluding|week of)|截至|截止到?|除了) ?$/;
const BOUND_AFTER = /^(?:[之以][前后]|为止|那一?周|前后|左右|[前后](?=的|[两几]天))/;

/**
 * Applies the words on either side of a time. "Since March" ends today, and 中秋第二天 is a day later. "Before March"
 * has an end that the words leave open, so it is left to the model.
 */
export function withModifiers(part: Part, gapBefore: string, gapAfter: string): Part {
  const [before, after] = [textBefore(gapBefore, gapBefore.length), textAfter(gapAfter, 0)];
  const widened = (prefix = '', suffix = ''): Part => ({
    ...part,
    from: part.from - prefix.length,
    to: part.to + suffix.length,
  });

  const since = SINCE.exec(before);
  const untilNow = UNTIL_NOW.exec(after) ?? (/[从自]$/.test(before) ? /^开始/.exec(after) : null);
  if (since ?? untilNow) return { ...widened(since?.[0], untilNow?.[0]), when: untilToday(part.when) };

  if (part.when.unit === 'day' && !part.when.loose) {
    const [weekBefore, weekAfter] = [/\bweek of $/.exec(before), /^(?:那|所在的?那?)一?(?:周|个?星期)/.exec(after)];
    if (weekBefore ?? weekAfter) return { ...widened(weekBefore?.[0], weekAfter?.[0]), when: weekOf(part.when) };
    const [prefix, count = '1', side] = OFFSET_BEFORE.exec(before) ?? [];
    if (prefix)
      return { ...widened(prefix), when: daysAfter(part.when, numberOf(count) * (side === 'before' ? -1 : 1)) };
    const [suffix, direction] = OFFSET_AFTER.exec(after) ?? [];
    if (suffix) return { ...widened('', suffix), when: daysAfter(part.when, direction === '前' ? -1 : 1) };
  }
  const bounded = BOUND_BEFORE.test(before) || BOUND_AFTER.test(after);
  return bounded && !part.when.isRange ? { ...part, when: VAGUE } : part;
}
