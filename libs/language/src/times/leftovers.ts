import type { Vocabulary } from '#contracts';
import { BELOW_HUNDRED, ORDINAL_WORD } from '../numbers/english.js';
import { anyOf, pattern } from '../text/pattern.js';
import { perVocabulary } from '../vocabulary.js';
import { MONTH, WEEKDAY } from './english-rules.js';
import type { Part } from './rule.js';

const UNIT = /(?:day|week|weekend|fortnight|month|quarter|year)s?\b/;
const SHIFT = anyOf('previous prior preceding following coming upcoming last next past that same other early late mid');
const NTH = pattern`${ORDINAL_WORD}|\d{1,2}(?:st|nd|rd|th)|final`;
const PART = anyOf('start beginning middle end half rest eve');

const BEFORE = pattern`(?:
    \b(?:${SHIFT}|${NTH}|fiscal|financial|lunar)[\x20-]
  | \b(?:(?<!the\x20(?=month))${UNIT}|${PART}|${NTH}|${WEEKDAY})\x20(?:of|in)\x20(?:the\x20)?
  | \b${UNIT}\x20(?:from|ago|on)\x20 | \b(?:${MONTH}|${WEEKDAY})\.?\x20?(?:[-/]|or|to)\x20?
  | \d[-/]
  | (?:[农阴旧]历|闰|民国|财年|学年|[\d〇零一二三四五六七八九那同次前]年的?|\d月|[之节天号日][前后]的|(?:那|同|前一|后一)个?(?:月|周|星期)的?|(?:第.|最后一|[前后]一|那)个)
  | [天号日一二三四五六](?:或者?|还是) | (?<![a-z])(?:yesterday|today)\x20or\x20
)$`;

const AFTER = pattern`^(?:
    [-/']\d | [-/]${MONTH} | ,?\x20'\d\d\b | ,?\x20(?:of|in)\x20(?:\d{4}\b|${SHIFT}\x20${UNIT}|the\x20${SHIFT}\b) | ,?\x20(?:19|20)?\d\d,?\x20(?:i|we)\b
  | \x20(?:before|after)(?:\x20(?:last|next|that)\b|$|[,.]|\x20(?:i|we)\b) | \x20(?:week\b|fortnight|fy) | \x20(?:or|to)\x20(?:${MONTH}|${WEEKDAY}|yesterday|today|the\x20day)
  | ,?\x20(?:${SHIFT}|(?:\d{1,2}|an?|${BELOW_HUNDRED})(?=\x20${UNIT}\x20(?:ago|back|earlier|later)))\x20${UNIT}
  | 初[一二三四五六七八九十] | 廿 | 的?(?:第.{1,2}|最后.{1,2}|倒数|[前后头][两几\d二三四五六七八九十]{1,2})个?(?:[天周月]|星期|礼拜|工作日) | (?:或者?|还是)[昨前今周上\d]
)`;

/** A longer time and a shorter one that touch, but that no rule could join: 一年前的昨天, "last year in March". */
export const areUnjoined = (first: Part | undefined, text: string, second: Part | undefined): boolean =>
  first?.when.unit !== undefined &&
  second?.when.unit !== undefined &&
  !['day', second.when.unit].includes(first.when.unit) &&
  /^(?:...(?:的?| in )|ago )$/.test(
    text.slice(Math.max(0, first.to - 3), first.to).padStart(3) + text.slice(first.to, second.from),
  );

/**
 * Whether words of the calendar stand right beside a time that was read: the "previous" of "previous Wednesday". The
 * rules then saw only a part of the phrase, and what that part means alone would mislead.
 */
export const hasLeftovers = (before: string, after: string): boolean => BEFORE.test(before) || AFTER.test(after);

const YEAR_BEFORE = /(?:(?:^|\b(?:in|of|year) )1[6-9]\d\d|'\d\d)(?:,? on|,)? (?:the )?$/;
const yearAfter = perVocabulary(
  (words) => pattern`^(?: \.?~(?:[,(]~)?19\d\d | ~,?~(?:of|in)\x20(?:the\x20year\x20)?'?\d\d(?:\d\d)? | ~,?~'\d\d )
    (?!\d|[.,:]\d|%|[a-z]|~${words('commonUnits')})`,
);

/** Whether a year that no rule read stands beside a date. The date must then not be placed in the latest year. */
export const hasUnreadYear = (before: string, after: string, vocabulary: Vocabulary | undefined): boolean =>
  YEAR_BEFORE.test(before) || yearAfter(vocabulary).test(after);
