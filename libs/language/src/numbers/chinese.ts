import Nzh from 'nzh';
import { pattern } from '../text/pattern.js';

const DIGITS = '零一二三四五六七八九';
const VARIANTS: Record<string, string> = { 〇: '零', 两: '二', 俩: '二', 仨: '三', 廿: '二十', 卅: '三十' };
const FORMAL = '壹贰叁肆伍陆柒捌玖拾佰仟';
const PLAIN = '一二三四五六七八九十百千';
const SCALES: Record<string, number> = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 亿: 1e8 };

/** A numeral in characters, or in figures with a scale: 三十五, 两千三, 三点五, 1.2万, 3千5. */
export const CHINESE_NUMBER = pattern`
  \d{1,8}(?:\.\d{1,4})?[百千万亿]{1,2} (?:\d[百千]){0,2} (?:零?\d{1,4}(?![\d.])|[一二两三四五六七八九](?![十百千]))?
  | [零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾] [零〇一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]{0,15}
    (?:点[零一二三四五六七八九]{1,2}(?![十分刻])万?)?`;

/** NaN for what is no one number, such as 三四十 ("thirty or forty"). */
export function chineseNumber(numeral: string): number {
  const text = [...numeral].map((sign) => VARIANTS[sign] ?? PLAIN[FORMAL.indexOf(sign)] ?? sign).join('');
  if (/^[零一二三四五六七八九]{4}$/.test(text)) return Number([...text].map((sign) => DIGITS.indexOf(sign)).join(''));
  if (/[一二三四五六七八九]{2}/.test(text.replace(/点.{1,2}/, ''))) return NaN;

  const [, decimal, scales] = /^(\d+\.\d+|.+点[^万]+)([百千万亿]+)$/.exec(text) ?? [];
  if (decimal && scales) return [...scales].reduce((value, scale) => value * SCALES[scale]!, decode(decimal));

  // In speech the last unit is dropped, so 两千三 is 2300. The library would read it as 2003.
  const [, head, scale, last] = /^(.+([百千万亿]))([一二三四五六七八九1-9])$/.exec(text) ?? [];
  return head && scale && last ? decode(head) + (decode(last) * SCALES[scale]!) / 10 : decode(text);
}

function decode(text: string): number {
  if (/^[\d.]+$/.test(text)) return Number(text);
  return Number(Nzh.cn.decodeS(text.replace(/\d+/g, (figures) => Nzh.cn.encodeS(figures))));
}
