import type { Role, Unit, Vocabulary } from '#contracts';
import { CHINESE_NUMBER } from '../numbers/chinese.js';
import { BELOW_HUNDRED, ENGLISH_NUMBER } from '../numbers/english.js';
import { exact, numberOf } from '../numbers/number.js';
import { matchesOf, everywhere, pattern, textAfter, textBefore, type Span } from '../text/pattern.js';
import { either, perVocabulary } from '../vocabulary.js';
import { roleOf } from './roles.js';

export interface NumberMention extends Span {
  /** NaN where the words give no single number, as in 三四十 ("thirty or forty"). */
  value: number;
  role: Role;
  /** The code of the vocabulary's unit that the text names. */
  unit?: string;
}

const FIGURES =
  /\d{1,3}(?:,\d{3}){1,3}(?!\d)(?:\.\d{1,4})?|\d{1,12}(?:[.,]\d{1,2}(?![\d.])|\.\d{1,6})?|(?<![\w.])\.\d\d/;
const DIGIT = /[\d一二两三四五六七八九壹贰叁肆伍陆柒捌玖]/;
const NO_COUNTER = /(?![\d.十百千个斤杯瓶份张件盒只根次本位人碗支袋串条共]|包(?![邮子]))/;
const SPOKEN_HUNDREDTHS = pattern`^\x20(${BELOW_HUNDRED})`;
const SCALES = [
  { words: ' ?thousand', times: 1e3 },
  { words: ' ?million', times: 1e6 },
];

const grammarOf = perVocabulary((words, { units = [], scales = [], spokenFractions }) => {
  const all = (side: keyof Unit): string => either(units.map((unit) => unit[side]));
  const [unit, tenth, hundredth, suffix] = (['unit', 'tenth', 'hundredth', 'suffix'] as const).map((part) =>
    either([spokenFractions?.[part]]),
  ) as [string, string, string, string];
  const spelled = units.map(({ code, before, after, hundredths }) => ({
    code,
    name: pattern`^${either([before, after, hundredths])}$`,
  }));
  return {
    // "A" is one where a unit and its hundredths follow.
    number: everywhere(
      pattern`${CHINESE_NUMBER}|${FIGURES}|${ENGLISH_NUMBER}|\ba(?=\x20${words('commonUnits')}\x20${BELOW_HUNDRED})`,
    ),
    scales: [...scales, ...SCALES].map(({ words: name, times }) => ({ name: pattern`^${name}(?![a-z])`, times })),
    unitBefore: pattern`(?<![a-z])(${all('before')})~$`,
    unitAfter: pattern`^[多来几]?~(${all('after')})(?!(?<=[a-z$])[a-z]|(?<=\$)\d)`,
    hundredths: pattern`^\x20?(${all('hundredths')})`,
    andHundredths: pattern`^\x20(?:and\x20(\d\d?|${BELOW_HUNDRED})\x20${all('hundredths')}|(${BELOW_HUNDRED})(?:\x20${all('hundredths')})?)\b`,
    tenths: pattern`^${tenth}(?:(${DIGIT})${hundredth}?${NO_COUNTER})?${suffix}?`,
    takesFraction: pattern`^${unit}$`,
    fraction: pattern`^(?: 零(${DIGIT})${hundredth}?
      | (${DIGIT}|半)(?:${tenth}(?:(${DIGIT})${hundredth}?${NO_COUNTER})?${suffix}?|(\d)?${NO_COUNTER}) )`,
    hasUnits: units.length > 0,
    codeOf: (written: string): string | undefined => spelled.find(({ name }) => name.test(written))?.code,
  };
});

/** The code of the unit that a word names. */
export const unitNamed = (word: string, vocabulary: Vocabulary): string | undefined =>
  grammarOf(vocabulary).codeOf(word);

/** The numbers of a folded text whose times are blanked, each with its unit and role. */
export function findNumbers(text: string, vocabulary: Vocabulary | undefined): NumberMention[] {
  const grammar = grammarOf(vocabulary);
  const numbers: NumberMention[] = [];
  for (const { 0: numeral, index } of matchesOf(grammar.number, text)) {
    const taken = numbers.at(-1)?.to ?? 0;
    if (index < taken) continue;
    const before = textBefore(text, index);
    const sign = grammar.unitBefore.exec(before.slice(Math.max(0, before.length - (index - taken))));
    const tail = readTail(numeral, textAfter(text, index + numeral.length), grammar);
    const span = { from: index - (sign?.[0].length ?? 0), to: index + numeral.length + tail.length };
    const found = {
      numeral: text.slice(index, span.to),
      value: tail.value,
      hasUnit: tail.hasUnit || sign !== null,
      before,
      after: textAfter(text, span.to),
    };
    const role = roleOf(found, vocabulary);
    const unit = tail.unit ?? (sign?.[1] ? grammar.codeOf(sign[1]) : undefined);
    if (role) numbers.push({ ...span, value: exact(tail.value), role, unit });
  }
  return numbers;
}

interface Tail {
  value: number;
  /** How much of the text after the numeral belongs to it. */
  length: number;
  hasUnit: boolean;
  unit?: string;
}

const digit = (numeral?: string): number => (numeral === '半' ? 5 : numeral ? numberOf(numeral) : 0);

/** Reads what may follow a numeral: a scale, a unit, and a fraction of that unit. */
function readTail(numeral: string, after: string, grammar: ReturnType<typeof grammarOf>): Tail {
  let length = 0;
  const take = (expression: RegExp): RegExpExecArray | null => {
    const match = expression.exec(after.slice(length));
    length += match?.[0].length ?? 0;
    return match;
  };
  // A comma before one or two figures is a decimal comma.
  let value = numberOf(numeral.replace(/,(?=\d\d?$)/, '.'));
  const scale = grammar.scales.find(({ name }) => take(name));
  // 1k5 is 1500.
  if (scale) value = (value + digit(take(/^\d(?![\d.])/)?.[0]) / 10) * scale.times;
  if (!grammar.hasUnits) return { value, length, hasUnit: false };
  // "Twelve fifty" is 12.5.
  if (/^[a-z]/.test(numeral) && value < 100) value += digit(take(SPOKEN_HUNDREDTHS)?.[1]) / 100;

  const tenths = take(grammar.tenths);
  if (tenths) return { value: value / 10 + digit(tenths[1]) / 100, length, hasUnit: true };
  const hundredths = take(grammar.hundredths);
  if (hundredths) return { value: value / 100, length, hasUnit: true, unit: grammar.codeOf(hundredths[1]!) };
  const [written, unit] = take(grammar.unitAfter) ?? [];
  if (!written || !unit) return { value, length, hasUnit: false };
  // Suffixes that make a number approximate ("and a bit").
  if (/^[多来几]/.test(written)) value = NaN;
  if (grammar.takesFraction.test(unit)) {
    const [, afterZero, first, second, bareSecond] = take(grammar.fraction) ?? [];
    value += digit(first) / 10 + digit(afterZero ?? second ?? bareSecond) / 100;
  } else if (/^[a-z]/.test(unit)) {
    const [, named, bare] = take(grammar.andHundredths) ?? [];
    value += digit(named ?? bare) / 100;
  }
  return { value, length, hasUnit: true, unit: grammar.codeOf(unit) };
}
