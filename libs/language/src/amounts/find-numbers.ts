import { CHINESE_NUMBER } from '../numbers/chinese.js';
import { BELOW_HUNDRED, ENGLISH_NUMBER } from '../numbers/english.js';
import { exact, numberOf } from '../numbers/number.js';
import { matchesOf, everywhere, pattern, textAfter, textBefore, type Span } from '../text/pattern.js';
import { CURRENCY_SIGN, CURRENCY_WORD, currencyNamed } from './currencies.js';
import { roleOf, type Role } from './roles.js';

export interface NumberMention extends Span {
  /** NaN where the words give no one number, as in 三四十块. */
  value: number;
  role: Role;
  /** An ISO 4217 code, where the text names a currency. */
  currency?: string;
}

const FIGURES =
  /\d{1,3}(?:,\d{3}){1,3}(?!\d)(?:\.\d{1,4})?|\d{1,12}(?:[.,]\d{1,2}(?![\d.])|\.\d{1,6})?|(?<![\w.])\.\d\d/;
const NUMBER = everywhere(pattern`${CHINESE_NUMBER}|${FIGURES}|${ENGLISH_NUMBER}`);

const DIGIT = /[\d一二两三四五六七八九壹贰叁肆伍陆柒捌玖]/;
const SIGN = pattern`(?<![a-z])(${CURRENCY_SIGN})~$`;
const SCALE =
  /^(?:[kw](?! ?(?:充电|快充|灯|电源|电视|显示|高清|金|charger|bulb|tv|monitor|run|race))| ?(?:grand|thousand|million))(?![a-z])/;
const SCALES: Record<string, number> = { k: 1e3, w: 1e4, grand: 1e3, thousand: 1e3, million: 1e6 };
const UNIT = pattern`^[多来几]?~(${CURRENCY_WORD})(?!(?<=[a-z$])[a-z]|(?<=\$)\d)`;
const NO_COUNTER = /(?![\d.十百千个斤杯瓶份张件盒只根次本位人碗支袋串条共]|包(?![邮子]))/;
/** 三十五块五, 8块8毛5, 十块零五分. Not 5块3个. */
const JIAO_AND_FEN = pattern`
  ^(?: 零(${DIGIT})分? | (${DIGIT}|半)(?:[毛角](?:(${DIGIT})分?${NO_COUNTER})?钱?|(\d)?${NO_COUNTER}) )`;
const JIAO = pattern`^[毛角](?![巾衣线毯笔])(?:(${DIGIT})分?${NO_COUNTER})?钱?`;
const CENTS = /^ ?(?:(us |euro )?cents?\b|(pence\b|p\b)|(美分)|分钱|¢)/;
const AND_CENTS = pattern`^\x20(?:and\x20(\d\d?|${BELOW_HUNDRED})\x20(?:cents?|pence)|(${BELOW_HUNDRED})(?:\x20cents?)?)\b`;
const SPOKEN_CENTS = pattern`^\x20(${BELOW_HUNDRED})`;

/** The numbers of a folded text whose times are blanked, each with its currency and what it seems to count. */
export function findNumbers(text: string): NumberMention[] {
  const numbers: NumberMention[] = [];
  for (const { 0: numeral, index } of matchesOf(NUMBER, text)) {
    const taken = numbers.at(-1)?.to ?? 0;
    if (index < taken) continue;
    const before = textBefore(text, index);
    const sign = SIGN.exec(before.slice(Math.max(0, before.length - (index - taken))));
    const tail = readTail(numeral, textAfter(text, index + numeral.length));
    const span = { from: index - (sign?.[0].length ?? 0), to: index + numeral.length + tail.length };
    const role = roleOf({
      numeral: text.slice(index, span.to),
      value: tail.value,
      marked: tail.isMoney || sign !== null,
      before,
      after: textAfter(text, span.to),
    });
    const currency = tail.currency ?? (sign?.[1] ? currencyNamed(sign[1]) : undefined);
    if (role) numbers.push({ ...span, value: exact(tail.value), role, currency });
  }
  return numbers;
}

interface Tail {
  value: number;
  /** How much of the text after the numeral belongs to it. */
  length: number;
  isMoney: boolean;
  currency?: string;
}

const digit = (numeral?: string): number => (numeral === '半' ? 5 : numeral ? numberOf(numeral) : 0);

/** Reads what may follow a numeral: a scale, a currency, and the small change. */
function readTail(numeral: string, after: string): Tail {
  let length = 0;
  const take = (expression: RegExp): RegExpExecArray | null => {
    const match = expression.exec(after.slice(length));
    length += match?.[0].length ?? 0;
    return match;
  };
  // A comma before one or two figures is a decimal comma.
  let value = numberOf(numeral.replace(/,(?=\d\d?$)/, '.'));
  const scale = SCALES[take(SCALE)?.[0].trim() ?? ''];
  // 1k5 is 1500.
  if (scale) value = (value + digit(take(/^\d(?![\d.])/)?.[0]) / 10) * scale;
  const inWords = /^[a-z]/.test(numeral);
  if (inWords && value < 100) value += digit(take(SPOKEN_CENTS)?.[1]) / 100;

  const jiao = take(JIAO);
  if (jiao) return { value: value / 10 + digit(jiao[1]) / 100, length, isMoney: true };
  const cents = take(CENTS);
  if (cents) {
    const currency = cents[2] ? 'GBP' : cents[1] === 'euro ' ? 'EUR' : (cents[1] ?? cents[3]) ? 'USD' : undefined;
    return { value: value / 100, length, isMoney: true, currency };
  }
  const [written, unit] = take(UNIT) ?? [];
  if (!written || !unit) return { value, length, isMoney: false };
  if (/^[多来几]/.test(written)) value = NaN;
  if (/^[块元]$/.test(unit)) {
    const [, onlyFen, tenths, fen, bareFen] = take(JIAO_AND_FEN) ?? [];
    value += digit(tenths) / 10 + digit(onlyFen ?? fen ?? bareFen) / 100;
  } else if (/^[a-z]/.test(unit)) {
    const [, named, bare] = take(AND_CENTS) ?? [];
    value += digit(named ?? bare) / 100;
  }
  return { value, length, isMoney: true, currency: currencyNamed(unit) };
}
