import { BELOW_HUNDRED, ORDINAL_WORD } from '../numbers/english.js';
import { numberOf } from '../numbers/number.js';
import { anyOf, pattern, UNIT_SIGN } from '../text/pattern.js';
import { perVocabulary } from '../vocabulary.js';
import { rule, weakRule, type Rule } from './rule.js';
import * as when from './when.js';

const MONTHS = 'january february march april may june july august september october november december';
const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday';

const SHORT_MONTHS = 'jan feb mar apr jun jul aug sep sept oct nov dec';
const MONTH_NAME = anyOf(`${MONTHS} ${SHORT_MONTHS}`);
export const MONTH = pattern`${anyOf(MONTHS)}\b | ${anyOf(SHORT_MONTHS)}\b(?:\.(?=~\d))?`;
/** The others are also people or verbs. */
const PLAIN_MONTH = anyOf('january february july september october november december');
export const WEEKDAY = pattern`${anyOf(`${WEEKDAYS} mon tue tues wed weds thu thur thurs fri sat sun`)}\b`;
const PLAIN_WEEKDAY = pattern`${anyOf(`${WEEKDAYS} mon tue tues thu thur thurs fri`)}\b`;
const UNIT = /day|week|fortnight|month|quarter|year/;
const COUNT = pattern`\d{1,3}|${BELOW_HUNDRED}`;
const ORDINAL = pattern`\d{1,2}(?:st|nd|rd|th)|${ORDINAL_WORD}`;
const RANGE_MARK = /-|to|through|thru|until|till|and/;

const OFFSETS: Record<string, number> = { last: -1, previous: -1, prior: -1, this: 0, current: 0, next: 1 };

const UNITS = { w: 'week', m: 'month', q: 'quarter', y: 'year' } as const;
const unitOf = (name: string): when.Unit => UNITS[name.charAt(0) as keyof typeof UNITS];

const position = (names: string, name: string): number =>
  names.split(' ').findIndex((full) => full.startsWith(name.slice(0, 3))) + 1;
const month = (name: string): when.When => when.month(position(MONTHS, name));
const weekday = (name: string): when.When =>
  name === 'weekend' ? when.WEEKEND : when.weekday(position(WEEKDAYS, name));
const year = (number: string): when.When => when.year(Number(number));

function day(number: string): when.When | null {
  const value = numberOf(number);
  return value >= 1 && value <= 31 ? when.dayOfMonth(value) : null;
}

function date(name: string, number: string): when.When | null {
  const inner = day(number);
  return inner && when.narrow(month(name), inner);
}

function fullDate(inYear: string, name: string, number: string): when.When | null {
  const inner = date(name, number);
  return inner && when.narrow(year(inYear.padStart(4, '20')), inner);
}

const counted =
  (make: (unit: when.Unit, count: number) => when.When) =>
  (count: string, unit: string): when.When => {
    const number = count ? numberOf(count) : 1;
    if (number < 1) return when.VAGUE;
    return unit === 'fortnight' ? make('week', number * 2) : make(unit as when.Unit, number);
  };

/** last Friday, this weekend, next March. */
function shifted(which: string, part: when.When): when.When {
  if (which === 'last' && part.cycle === 'week' && part.unit) {
    return { ...when.narrow(when.relative('week', -1), part), otherwise: when.previous(part) };
  }
  if (/last|past/.test(which) && part.unit) return when.previous(part);
  const offset = OFFSETS[which] ?? -1;
  const exact = when.narrow(when.relative(part.cycle ?? 'week', offset), part);
  return offset === 0 ? { ...exact, otherwise: part } : exact;
}

function edge(side: string, cycle: 'week' | 'month' | 'year'): when.When {
  const exact = when.edge(cycle, /first|start|beginning/.test(side) ? 'start' : 'end');
  return side.includes('day') || (side === 'end' && cycle === 'month') ? exact : when.loosely(exact);
}

const EDGE = /first day|last day|final day|start|beginning|end/;

export const englishRules = perVocabulary((words) => {
  const yearNumber = pattern`(?<![\d.,-]|${UNIT_SIGN})20[0-3]\d(?!\d|[.,]\d|\x20?(?:in\x20total|${words('commonUnits')}))`;
  const dayNumber = pattern`\d{1,2}(?![\d:%]|[.,]\d{1,3}\b|~(?:[ap]m\b|${words('commonUnits')}))\b`;
  const report = pattern`${anyOf('totals? summary report entries breakdown overview numbers')}|${words('reports')}`;
  const phraseEnd = pattern`(?=~(?:$|[,.;:!?)]|${UNIT_SIGN}|\d|(?:${anyOf('i we my for at and to through until was it so but got')}|${words('verbs')})\b))`;
  return rulesWith({ yearNumber, dayNumber, report, phraseEnd, label: pattern`${words('amountLabels')}` });
});

const rulesWith = ({
  yearNumber,
  dayNumber,
  report,
  phraseEnd,
  label,
}: Record<'label' | 'yearNumber' | 'dayNumber' | 'report' | 'phraseEnd', RegExp>): Rule[] => [
  rule(/\b(?:today|tonight|tonite|this (?:morning|afternoon|evening))\b/, () => when.relative('day', 0)),
  rule(/\b(?:yesterday|yest|y'?day|ytdy|(?:late )?last (?:night|nite|evening))\b/, () => when.relative('day', -1)),
  rule(/\b(?:the )?(?:day before yesterday|night before last)\b/, () => when.relative('day', -2)),
  rule(/\b(?:the )?(day after )?tomorrow\b/, (later) => when.relative('day', later ? 2 : 1)),
  rule(
    /\b(last|previous|prior|this|current|next) (?:calendar )?(week|wk|month|mo|mth|quarter|qtr|year|yr)\b/,
    (which, unit) => when.relative(unitOf(unit), OFFSETS[which] ?? 0),
  ),
  rule(/\b(?:the )?(week|month|quarter|year) before last\b/, (unit) => when.relative(unit as when.Unit, -2)),
  rule(/\b(?:(week|month|quarter|year)[- ]to[- ]date|([wmqy])td)\b/, (unit, initial) =>
    when.untilToday(when.relative(unitOf(unit || initial), 0)),
  ),
  rule(/(?<=\b(?:for|so far) )the (week|month|quarter|year)\b(?! of| before| 20\d\d)/, (unit) =>
    when.relative(unit as when.Unit, 0),
  ),
  weakRule(/(?<=\bof )the (week|month|year)\b/, (unit) => when.relative(unit as when.Unit, 0)),

  rule(pattern`\b(this\x20past|last|this|next)\x20(${WEEKDAY}|weekend\b)`, (which, name) =>
    shifted(which, weekday(name)),
  ),
  rule(pattern`\b(this\x20past|last|this|next)\x20(${MONTH})(?!~${dayNumber}|\x20(?:be|have|not)\b)`, (which, name) =>
    shifted(which, month(name)),
  ),
  rule(pattern`\b(?:the\x20)?(${WEEKDAY}|weekend)\x20before\x20last\b`, (name) =>
    when.narrow(when.relative('week', -2), weekday(name)),
  ),
  rule(pattern`(?<=\b(?:on|since)\x20)(${WEEKDAY})(?!\x20(?:cream|screen|hat|roast))`, weekday),
  rule(
    pattern`(?<!\b(?:an?|the|my|our|some|taco|good|palm|black|cyber)\x20)\b(${PLAIN_WEEKDAY})
      (?!\x20${anyOf('roast school times paper newspaper special league club class pass edition addams')})`,
    weekday,
  ),
  rule(pattern`\b(${WEEKDAY})(?=\.?\x20(?:morning|afternoon|evening|night)\b|:)`, weekday),
  rule(pattern`\b(${COUNT})\x20(${anyOf(`${WEEKDAYS} weekend`)})s\x20(?:ago|back)\b`, (count, name) =>
    when.narrow(when.relative('week', -numberOf(count)), weekday(name)),
  ),
  weakRule(pattern`\b(${WEEKDAY})`, weekday),
  rule(/(?<=\b(?:over|on|at|during) )the (weekend)\b/, weekday),

  // 05-Aug-2025, 05Aug25, Aug/05/2025, 2025/Aug/05.
  rule(pattern`(?<![\w.,]|${UNIT_SIGN})(\d{1,2})([-/.]?)(${MONTH_NAME})\2(\d{4}|\d\d)\b`, (number, _, name, inYear) =>
    fullDate(inYear, name, number),
  ),
  rule(pattern`\b(${MONTH_NAME})([-/.])(\d{1,2})\2(\d{4}|\d\d)\b`, (name, _, number, inYear) =>
    fullDate(inYear, name, number),
  ),
  rule(
    pattern`(?<![\w.,]|${UNIT_SIGN})(20\d\d)([-/.]|(?<=(?:^|\bon\x20)\d{4})\x20)(${MONTH_NAME})\2(\d{1,2})\b`,
    (inYear, _, name, number) => fullDate(inYear, name, number),
  ),
  rule(pattern`\b(?:(${MONTH_NAME})[-/](20\d\d)|(20\d\d)[-/](${MONTH_NAME}))\b`, (name, inYear, yearFirst, nameLast) =>
    when.narrow(year(inYear || yearFirst), month(name || nameLast)),
  ),
  weakRule(/(?<=\band )now\b/, () => when.relative('day', 0)),
  rule(pattern`\b(${MONTH})~(?:the\x20)?(${ORDINAL}\b(?!\x20(?:week|half))|${dayNumber})`, date),
  rule(pattern`(?<![\d.,]|${UNIT_SIGN})\b(?:the\x20)?(${ORDINAL})\x20(?:of\x20)?(${MONTH})`, (number, name) =>
    date(name, number),
  ),
  // In "ran 20 March 5" the first number is the amount.
  rule(
    pattern`(?<![\d.,]|${UNIT_SIGN})\b(\d{1,2})[\x20-]?(${MONTH})(?:(?<=(?:^|\bon\x20)\d{1,2}\x20\w{3,9})|(?!~${dayNumber}|~${ORDINAL}|\x20(?:be|have|not)\b))`,
    (number, name) => date(name, number),
  ),
  rule(
    pattern`(?<=\b(?:in|since|during|throughout|month\x20of)\x20|\b${report}\x20(?:for|from|of)\x20|\b(?:about|summari[sz]e|for)\x20)(${MONTH})`,
    month,
  ),
  rule(pattern`\b(${PLAIN_MONTH}\b|${MONTH}(?=(?:'s)?\x20${report}\b))`, month),
  weakRule(pattern`\b(${MONTH})`, month),
  rule(pattern`\b(?:early|mid|late)[\x20-](${MONTH})`, (name) => when.loosely(month(name))),

  rule(
    pattern`(?<=\b(?:on|since)\x20)(?:the\x20)?(\d{1,2}(?:st|nd|rd|th))\b
      (?!\x20${anyOf('floor street st ave avenue hole try attempt time visit anniversary birthday level row day')}\b)`,
    day,
  ),
  rule(pattern`\bthe\x20(\d{1,2}(?:st|nd|rd|th))\b${phraseEnd}`, day),
  rule(pattern`(?<=\b(?:on|since)\x20)the\x20(${ORDINAL_WORD})\b${phraseEnd}`, day),
  weakRule(pattern`\b(?:the\x20)?(${ORDINAL})\b`, day),
  // One end of a range may leave its month to the other: August 1-15, 1 to 15 August.
  weakRule(
    pattern`(?<=${MONTH}~\d{1,2}(?:st|nd|rd|th)?(?:-|\x20(?:to|through|thru|until|till)\x20)|between\x20${MONTH}~\d{1,2}\x20and\x20)(${dayNumber})(?!~${MONTH})`,
    day,
  ),
  weakRule(pattern`(?<![\d.,]|${UNIT_SIGN})\b(\d{1,2})(?=~${RANGE_MARK}~\d{1,2}\x20${MONTH})`, day),

  rule(pattern`\b(?:the\x20)?(${EDGE})\x20of\x20the\x20(week|month|year)\b(?!\x20before)`, (side, cycle) =>
    edge(side, cycle as 'month'),
  ),
  ...(['week', 'month', 'year'] as const).map((cycle) =>
    weakRule(
      pattern`\b(?:the\x20)?(${EDGE})(?=\x20of\x20${{ week: /\w{4} week/, month: pattern`\w{4}\x20month|${MONTH}`, year: /\w{4} year|20\d\d/ }[cycle]})`,
      (side) => edge(side, cycle),
    ),
  ),
  weakRule(
    pattern`\b(?:the\x20)?(?:(?:${ORDINAL}|last)\x20(?:week|weekend|half)|middle)(?=\x20of\x20(?:${MONTH}|\w{3,4}\x20month))`,
    () => when.loosely(when.daysOf('month', 1, 31)),
  ),
  weakRule(pattern`\b(?:the\x20)?first\x20(${COUNT})\x20(day|month)s\b`, (count, unit) =>
    unit === 'day' ? when.daysOf('month', 1, numberOf(count)) : when.months(1, numberOf(count)),
  ),

  rule(/(?<![a-z\d])q([1-4])(?![a-z\d])/, (number) => when.quarter(Number(number))),
  rule(/\b(?:the )?(first|second|third|fourth|1st|2nd|3rd|4th) quarter\b/, (nth) => when.quarter(numberOf(nth))),
  weakRule(/\b(?:the )?(?:last|final) quarter(?= of)/, () => when.quarter(4)),
  rule(/(?<![a-z\d])h([12])(?![a-z\d])/, (number) => when.half(Number(number))),
  weakRule(/\b(?:the )?(first|second|1st|2nd|last|latter) half\b/, (nth) => when.half(/first|1st/.test(nth) ? 1 : 2)),

  rule(
    pattern`(?<=\b(?:in|since|during|throughout|year|all\x20of|summari[sz]e|about|summary|report|overview|${report}\x20(?:for|from))\x20)(${yearNumber})`,
    year,
  ),
  // "2025 total" and the like may be an amount and its label.
  rule(pattern`(${yearNumber})(?=(?:'s)?\x20(?!(?:total|${label})\b)${report}\b)`, year),
  weakRule(pattern`(${yearNumber})`, year),

  rule(pattern`\b(${COUNT})\x20nights\x20ago\b`, (count) => when.ago('day', numberOf(count))),
  rule(pattern`\b(${COUNT}|a)\x20(${UNIT})s?\x20(?:ago|back)\b(?:\x20today)?`, counted(when.ago)),
  rule(pattern`\b(?:the\x20)?(?:last|past|previous)\x20(${COUNT})[\x20-](${UNIT})s?\b`, counted(when.rolling)),
  rule(
    pattern`\b(?:(?:the\x20|this\x20)?past|(?<=\b(?:in|over|within|during|for)\x20)the\x20last(?!\x20quarter))\x20()(${UNIT})\b(?!\x20of)`,
    counted(when.rolling),
  ),

  rule(
    pattern`\b(?: the\x20other\x20(?:day|night|week) | the\x20(?:next|following|previous)\x20(?:day|morning) | the\x20day\x20(?:before|after)(?=$|[,.:]) | (?:a\x20)?(?:few|couple(?:\x20of)?|several)\x20${UNIT}s\x20(?:ago|back) | a\x20while\x20(?:ago|back)
      | (?:last|past)\x20(?:few|couple(?:\x20of)?|several)\x20${UNIT}s | (?:every|each)\x20${WEEKDAY}
      | (?:this\x20time|same\x20(?:time|period|${UNIT}))\x20last\x20${UNIT} | (?:last|this)\x20(?:spring|summer|autumn|fall|winter) )\b`,
    () => when.VAGUE,
  ),
];
