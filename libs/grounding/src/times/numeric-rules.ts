import { pattern } from '../text/pattern.js';
import { rule, weakRule, type Rule } from './rule.js';
import { date, month, narrow, resolve, VAGUE, year, type When } from './when.js';

const START = /(?<![\d.$£€¥/])/;
const END = /(?![\d/]|\.\d)/;
const FRACTION_OF = / ?(?:inch|in\b|"|lb|pound|cup|oz|of\b|off\b|price|mile|gal|英?寸|斤|个|杯|份|只)/;

const inYear = (number: string, when: When): When => narrow(year(Number(number.padStart(4, '20'))), when);

/** 9/27 and 27/9 are one day. 3/5 may be two, and is read only where one of them has yet to come. */
function eitherOrder(first: string, second: string, yearNumber = ''): When | null {
  const [a, b] = [Number(first), Number(second)];
  if (a > 12 && b > 12) return null;
  const dated = (when: When): When => (yearNumber ? inYear(yearNumber, when) : when);
  if (a > 12) return dated(date(b, a));
  if (b > 12 || a === b) return dated(date(a, b));
  if (!yearNumber) return VAGUE;
  return {
    unit: 'day',
    at: (today) => {
      const past = [date(a, b), date(b, a)]
        .map((when) => resolve(dated(when), today))
        .filter((day) => day && day.start <= today);
      return past.length === 1 ? (past[0] ?? null) : null;
    },
  };
}

const monthFirst = (first: string, second: string): When | null =>
  Number(first) <= 12 && Number(second) <= 31 ? date(Number(first), Number(second)) : null;

export const NUMERIC_RULES: Rule[] = [
  rule(pattern`${START}((?:19|20)\d\d)([-/.])(\d{1,2})\2(\d{1,2})${END}[日号]?`, (number, _, monthNumber, day) =>
    inYear(number, date(Number(monthNumber), Number(day))),
  ),
  rule(pattern`${START}(20\d\d)[-/](0[1-9]|1[0-2]|[1-9](?=月))${END}月?`, (number, monthNumber) =>
    inYear(number, month(Number(monthNumber))),
  ),
  rule(pattern`${START}(\d{1,2})([-/.])(\d{1,2})\2(20\d\d|(?<=/)\d\d)${END}`, (first, _, second, number) =>
    eitherOrder(first, second, number),
  ),
  // Chinese puts the month first.
  rule(pattern`${START}(\d{1,2})/(\d{1,2})${END}(?!${FRACTION_OF})(?=~[一-鿿])`, monthFirst),
  rule(pattern`(?<=^|\n)(\d\d)-(\d\d)(?=~[一-鿿])(?!~[块元岁个号日月])`, monthFirst),
  rule(pattern`(?<=^|\n|\b(?:on|since)\x20)(\d{1,2})/(\d{1,2})${END}(?!${FRACTION_OF})`, eitherOrder),
  weakRule(pattern`${START}(\d{1,2})/(\d{1,2})${END}(?!${FRACTION_OF})`, monthFirst),
];
