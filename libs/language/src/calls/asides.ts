import type { Reading } from '../read-message.js';
import { pattern, textAfter, textBefore } from '../text/pattern.js';
import type { TimeMention } from '../times/find-times.js';
import { matcherOf, perVocabulary } from '../vocabulary.js';

const IN_CLAUSE = /[^，,。;!?\n]/;

const COMPARED = /(?:比|不是|\bthan|\bsame as|\blike|\bunlike|\bnot(?: on)?) ?$/;
const NEW_VALUE = pattern`(?:[改挪移调换][到成为]|\b(?:change|move|set|make)\b${IN_CLAUSE}{0,30}\bto)~$`;
const TALKING = pattern`^(?:的?一样|差不多|才?(?:想起|发现|记起)|想(?:看|查|知道)|天气|\x20i\x20(?:remembered|reali[sz]ed|noticed))`;

/** A time that is only mentioned, and dates no call: 和昨天一样, 改到昨天, 今天才想起. */
export function isAside({ text }: Reading, time: TimeMention): boolean {
  const before = textBefore(text, time.from);
  return COMPARED.test(before) || NEW_VALUE.test(before) || TALKING.test(textAfter(text, time.to));
}

/** 刚才那笔是昨天的 gives an entry's right day, so a search for that entry must not be held to it. */
export const restatesDay = ({ text }: Reading, time: TimeMention): boolean =>
  /(?:[笔条].{0,12}是|(?:应该|其实)是|错了[，, ]?是?|\b(?:(?:that|it|one) was|should (?:be|have been)|was actually|meant)(?: on| from)? )$/.test(
    textBefore(text, time.from),
  );

const DEADLINE_BEFORE = /\b(?:due|expir\w{1,5}|valid|check(?:ing)?[- ]in|arriv\w{1,3})(?: on)? $|有效期[至到]?$/;
const DEADLINE_AFTER = /^(?:到期|过期|生产|入住|送达|发货|开课|生效)/;

/** Follows a time that is part of a noun phrase: 昨天的会, "Friday's meeting". */
export const IS_ATTRIBUTE = /^(?:[^，,。;\d]{0,4}的|'s)/;

export const isAttribute = ({ text }: Reading, time: TimeMention): boolean =>
  IS_ATTRIBUTE.test(textAfter(text, time.to));

const describingRules = perVocabulary((_words, { describingTimes = [] }) =>
  describingTimes.map((rule) => ({ time: rule.time, surrounds: matcherOf(rule) })),
);

/** A time that says which thing is meant, and not when something happened: "the report for March", "due Friday". */
export function describesThing(reading: Reading, time: TimeMention): boolean {
  const [before, after] = [textBefore(reading.text, time.from), textAfter(reading.text, time.to)];
  const [days] = time.readings;
  const is = { period: days !== undefined && days.start !== days.end, recurring: time.upcoming !== undefined };
  const afterFor = /\bfor $/.test(before);

  if (DEADLINE_BEFORE.test(before) || DEADLINE_AFTER.test(after)) return true;
  if (is.period && (afterFor || /\bfrom $/.test(before))) return true;
  if (days && days.start > reading.today && (afterFor || isAttribute(reading, time))) return true;
  return describingRules(reading.vocabulary).some(
    (rule) => (!rule.time || is[rule.time]) && rule.surrounds(before, after),
  );
}
