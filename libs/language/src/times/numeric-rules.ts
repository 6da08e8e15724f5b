import type { Words } from '#contracts';
import { pattern, UNIT_SIGN } from '../text/pattern.js';
import { perVocabulary } from '../vocabulary.js';
import { rule, weakRule, type Rule } from './rule.js';
import { date, month, narrow, resolve, VAGUE, year, type When } from './when.js';

const START = pattern`(?<![\d./]|${UNIT_SIGN})`;
const END = /(?![\d/]|\.\d)/;
const FRACTION_OF = / ?(?:inch|in\b|"|lb|pound|cup|oz|of\b|off\b|mile|gal|英?寸|斤|个|杯|份|只)/;

const ID_WORD = /[单号码票次]|\b(?:order|ticket|code|number|batch|model)/;

const SETTLED_BY_OTHER_END = / ?(?:[-~]|to) ?\d{1,2}\/(?:1[3-9]|[23]\d|\d{1,2} ?[一-鿿])/;
const askedFor = (reports: Words): RegExp => pattern`的?(?:明细|记录|${reports})|[一总]共|之间|期间`;

const thingAndAmount = (units: Words, verbs: Words): RegExp =>
  pattern`(?:\x20{1,3}(?![折斤升寸米万千的]|${units})|[去在]|${verbs})[一-鿿][^\d\n，,。]{0,20}\d{1,6}(?:\.\d\d?)?${units}?(?:$|[，,。\n])`;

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

export const numericRules = perVocabulary((words): Rule[] => [
  rule(pattern`${START}((?:19|20)\d\d)([-/.])(\d{1,2})\2(\d{1,2})${END}[日号]?`, (number, _, monthNumber, day) =>
    inYear(number, date(Number(monthNumber), Number(day))),
  ),
  rule(pattern`${START}(20\d\d)[-/](0[1-9]|1[0-2]|[1-9](?=月))${END}月?`, (number, monthNumber) =>
    inYear(number, month(Number(monthNumber))),
  ),
  rule(pattern`${START}(\d{1,2})([-/.])(\d{1,2})\2(20\d\d|(?<=/)\d\d)${END}`, (first, _, second, number) =>
    eitherOrder(first, second, number),
  ),
  // Eight figures that spell a date are one, unless a word names them as an id or an amount.
  rule(
    pattern`${START}(?<![a-z]|(?:${ID_WORD}|${words('idLabels')})~:?~)(20[12]\d)(0[1-9]|1[0-2])([0-2]\d|3[01])${END}(?![a-z]|${words('commonUnits')})`,
    (number, monthNumber, day) => inYear(number, date(Number(monthNumber), Number(day))),
  ),
  // Chinese puts the month first.
  rule(pattern`${START}(\d{1,2})/(\d{1,2})${END}(?!${FRACTION_OF})(?=~[一-鿿])`, monthFirst),
  rule(pattern`(?<=^|\n)(\d\d)-(\d\d)(?=~[一-鿿])(?!~(?:[岁个号日月]|${words('commonUnits')}))`, monthFirst),
  rule(
    pattern`(?<=^|\n|\b(?:on|since)\x20)(\d{1,2})/(\d{1,2})${END}(?!${FRACTION_OF}|${SETTLED_BY_OTHER_END})`,
    eitherOrder,
  ),
  // With a day above 12 this is a date. 16 is left out, since 5/16 is usually a size.
  rule(pattern`${START}(1[0-2]|0?[1-9])/(1[3-57-9]|2\d|3[01])${END}(?!${FRACTION_OF})`, monthFirst),
  rule(pattern`${START}(20[12]\d)(0[1-9]|1[0-2])(?:月份?|(?=${askedFor(words('reports'))}))`, (number, monthNumber) =>
    inYear(number, month(Number(monthNumber))),
  ),
  // 8.15 is an amount, unless it opens a line that has its own amount, or is an end of a range that is asked about.
  rule(
    pattern`(?<=^|\n)(\d{1,2})\.([1-9]|[0-3]\d)(?=那天|当天|${thingAndAmount(words('commonUnits'), words('verbs'))})`,
    monthFirst,
  ),
  weakRule(
    pattern`${START}(\d{1,2})\.(\d{1,2})(?:(?=[-到至\x7e]\d{1,2}\.\d{1,2}~${askedFor(words('reports'))})|(?<=\d[-到至\x7e][\d.]{3,5})(?=~${askedFor(words('reports'))}))`,
    monthFirst,
  ),
  weakRule(pattern`${START}(\d{1,2})/(\d{1,2})${END}(?!${FRACTION_OF})`, monthFirst),
]);
