import type { DateTime } from 'luxon';
import type { Vocabulary } from '#contracts';
import { matchesOf, textAfter, textBefore, type Span } from '../text/pattern.js';
import { chineseRules } from './chinese-rules.js';
import { englishRules } from './english-rules.js';
import { festivalRulesFor } from './festivals.js';
import { areUnjoined, hasLeftovers, hasUnreadYear } from './leftovers.js';
import { withModifiers } from './modifiers.js';
import { numericRules } from './numeric-rules.js';
import type { Part } from './rule.js';
import { between, dayOf, fits, narrow, resolve, upcoming, VAGUE, type When } from './when.js';

/** Calendar days as `YYYY-MM-DD`, both ends included. */
export interface Days {
  start: string;
  end: string;
}

export interface TimeMention extends Span {
  /** What it may mean, likeliest first. Empty for a time that names no exact days, or that was read only in part. */
  readings: Days[];
  /** For a recurring time, the day on which it next begins. */
  upcoming?: string;
  /** It may name a season or a sale, and not the day itself. */
  isOccasion?: boolean;
}

type Meaning = Omit<TimeMention, keyof Span>;

/** The time phrases of a folded and masked text, in order. */
export function findTimes(text: string, today: string, vocabulary: Vocabulary | undefined): TimeMention[] {
  const dates = mergeNeighbours(text, findParts(text, vocabulary), nest);
  const ranges = mergeNeighbours(text, dates, (first, gap, last) => range(first, gap, last, text));
  const day = dayOf(today);
  const parts = ranges.filter(({ weak }) => !weak);
  // Calendar arithmetic is the slow step, and a long message repeats its phrases.
  const known = new Map<string, Meaning>();
  return parts.map((part, index) => {
    const gaps = [
      text.slice(parts[index - 1]?.to ?? 0, part.from),
      text.slice(part.to, parts[index + 1]?.from),
    ] as const;
    const { from, to, when } = withModifiers(part, ...gaps);
    const isPartial =
      hasLeftovers(textBefore(text, from), textAfter(text, to)) ||
      (when.cycle === 'year' && hasUnreadYear(textBefore(text, from), textAfter(text, to), vocabulary)) ||
      areUnjoined(parts[index - 1], text, part) ||
      areUnjoined(part, text, parts[index + 1]);
    if (when === VAGUE || when.loose || isPartial) return { from, to, readings: [] };
    const phrase = text.slice(from, to);
    const meaning = known.get(phrase) ?? meaningOf(when, day);
    known.set(phrase, meaning);
    return { from, to, ...meaning, isOccasion: when.isOccasion };
  });
}

function meaningOf(when: When, today: DateTime): Meaning {
  const periods = [resolve(when, today), when.otherwise && resolve(when.otherwise, today)];
  const readings = periods.flatMap((period) => {
    const [start, end] = [period?.start.toISODate(), period?.end.toISODate()];
    // Where a weekday and a date disagree, it is not known which of them is meant.
    const agrees = when.weekday === undefined || when.weekday === period?.start.weekday;
    return start && end && agrees ? [{ start, end }] : [];
  });
  return { readings, upcoming: upcoming(when, today)?.start.toISODate() ?? undefined };
}

/** Of overlapping matches, prefer the earliest, then the longest, then one that is not weak. */
function findParts(text: string, vocabulary: Vocabulary | undefined): Part[] {
  const rules = [
    ...numericRules(vocabulary),
    ...festivalRulesFor(text, vocabulary),
    ...chineseRules(vocabulary),
    ...englishRules(vocabulary),
  ];
  const matches = rules
    .flatMap((rule) => matchesOf(rule.pattern, text).map((match) => ({ rule, match })))
    .sort(
      (a, b) => a.match.index - b.match.index || b.match[0].length - a.match[0].length || +a.rule.weak - +b.rule.weak,
    );
  const parts: Part[] = [];
  for (const { rule, match } of matches) {
    if (match.index < (parts.at(-1)?.to ?? 0)) continue;
    const when = rule.meaning(...match.slice(1).map((group) => group ?? ''));
    if (when) parts.push({ from: match.index, to: match.index + match[0].length, when, weak: rule.weak });
  }
  return parts;
}

/** The length of the longest word that can join two parts. */
const MAX_GAP = 16;

function mergeNeighbours(text: string, parts: Part[], join: (a: Part, gap: string, b: Part) => When | null): Part[] {
  const merged: Part[] = [];
  for (const part of parts) {
    const last = merged.at(-1);
    const when = last && part.from - last.to <= MAX_GAP ? join(last, text.slice(last.to, part.from), part) : null;
    if (last && when) merged[merged.length - 1] = { from: last.from, to: part.to, when, weak: false };
    else merged.push(part);
  }
  return merged;
}

const isWeekday = ({ weekday }: When): boolean => weekday !== undefined;

/** 去年 + 3月, "the 5th" + "of" + "last month". A weekday beside a date must agree with it. */
function nest({ when: first, weak }: Part, gap: string, { when: second }: Part): When | null {
  if (/^(?: ?|的| on |'s )$/.test(gap) && fits(first, second)) return narrow(first, second);
  // 两周前的周六, "a week ago Monday".
  if (/^(?: ?|的| on )$/.test(gap) && first.otherwise && fits(first.otherwise, second))
    return narrow(first.otherwise, second);
  if (/^(?: ?,? ?| of | in )$/.test(gap) && fits(second, first)) return narrow(second, first);
  if (
    /^(?: ?\(?|, )$/.test(gap) &&
    first.unit === 'day' &&
    second.unit === 'day' &&
    isWeekday(first) !== isWeekday(second) &&
    // "The second Tuesday" counts Tuesdays.
    !(weak && isWeekday(second))
  ) {
    const [{ weekday, cycle }, date] = isWeekday(first) ? [first, second] : [second, first];
    // "Last Friday, yesterday and today" is a list.
    return cycle || date.cycle || gap !== ', ' ? { ...date, weekday } : null;
  }
  // 去年春节 is no more exact than 春节.
  return /^的?$/.test(gap) && second === VAGUE ? VAGUE : null;
}

function range(first: Part, gap: string, last: Part, text: string): When | null {
  // A range cannot be one end of another range, but a phrase that restates it may follow: 3日到9日这一周.
  if (first.when.isRange) return gap === '' && text[last.from] === '这' ? first.when : null;
  const before = textBefore(text, first.from);
  // 截至今天，本月…
  if (/(?:截至|截止到?|\bas of )$/.test(before) && /^(?:为止)?[，, ]{0,2}$/.test(gap))
    return between(last.when, first.when);
  const joined =
    /^ ?(?:起|开始|[之以]后)?(?:一?直?到|截?至|截止到?|-{1,2}|~|(?:up )?to|through|thru|(?:up )?until|till?) ?$/.test(
      gap,
    ) ||
    (gap === ' and ' && /\bbetween $/.test(before)) ||
    (/^[和与]$/.test(gap) && /^之间/.test(textAfter(text, last.to)));
  return joined && !/\bcompare $/.test(before) ? between(first.when, last.when) : null;
}
