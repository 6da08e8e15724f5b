import { anyOf, pattern } from '../text/pattern.js';

const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`;
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const ORDINALS = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
  fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`;

const numbered = (words: string, first: number, step = 1): [string, number][] =>
  words.split(/\s+/).map((word, index) => [word, first + index * step]);

const VALUES = new Map([...numbered(SMALL, 0), ...numbered(TENS, 20, 10), ...numbered(ORDINALS, 1)])
  .set('thirtieth', 30)
  .set('a', 1)
  .set('half', 0.5);
const SCALES = new Map(Object.entries({ thousand: 1e3, grand: 1e3, million: 1e6 }));

export const BELOW_HUNDRED = pattern`(?: ${anyOf(TENS)} (?:[-\x20]${anyOf('one two three four five six seven eight nine')})? | ${anyOf(SMALL)} )\b`;
const BELOW_THOUSAND = pattern`(?:a|${BELOW_HUNDRED})\x20hundred (?:\x20(?:and\x20)?${BELOW_HUNDRED})? | ${BELOW_HUNDRED}`;

const SCALE = anyOf([...SCALES.keys()].join(' '));

/** forty-five, a hundred and twenty, two and a half thousand. */
export const ENGLISH_NUMBER = pattern`
  \b(?: (?:(?:half\x20)?a|${BELOW_THOUSAND}(?:\x20and\x20a\x20half)?)\x20${SCALE} (?:\x20(?:and\x20)?${BELOW_THOUSAND})?
    | ${BELOW_THOUSAND} )\b`;

export const ORDINAL_WORD = pattern`(?:(?:twenty|thirty)[-\x20])?${anyOf(`${ORDINALS} thirtieth`)}`;

export function englishNumber(words: string): number {
  let total = 0;
  let group = 0;
  for (const word of words.replace(/\ba half|half a\b/, 'half').split(/[- ]/)) {
    const scale = SCALES.get(word);
    if (scale) [total, group] = [total + group * scale, 0];
    else if (word === 'hundred') group *= 100;
    else group += VALUES.get(word) ?? 0;
  }
  return total + group;
}
