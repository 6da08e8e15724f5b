import type { ReadClause, Reading } from '../read-message.js';
import { anyOf, pattern } from '../text/pattern.js';

/** Asks for information, in the form of a question or a request. */
const SEEKS = pattern`
  多少(?!.?都) | (?<!没|[没不]有|买点|了点)什么(?!的|都|也) | 哪(?!怕) | 几[笔个次条天号块](?!.{0,12}\d) | 怎么样 | 如何 | 为啥 | 多不多 | 啥(?!的|都|也)
  | ^(?:请|帮我|给我|我想|再){0,2}${anyOf('查 看 列出 列一下 统计 汇总 总结 分析 搜 显示')}(?![病牙电医房演展球]|了)
  | ${anyOf('汇总 明细 总结 统计 列出来? 看看 算算')}(?:一?下)?\??$
  | \bhow\x20(?:much|many|is|are|am|do|did)\b | ^(?:so\x20|hey\x20)?${anyOf('what when where which who why how')}\b
  | ^(?:please\x20|(?:can|could)\x20you\x20)?${anyOf('show list tell_me give_me sum_up summari[sz]e search look_up check_(?:my|if|whether)')}\b(?!\x20tickets?)`;
const YES_OR_NO = pattern`
  [吗么呢没?]$ | 有没有 | 是不是 | 是否 | 够不够 | 了吧$
  | ^(?:so\x20|hey\x20|wait\x20)?(?!do\x20(?:it|that|this)\b)${anyOf("did(?:n't)? do does have has was were is are am can could should will would")}\x20${anyOf('i we you it that this my there the')}\b`;
/** A request in the shape of a question. */
const POLITE = pattern`
  (?: 帮我 | 帮忙 | 给我 | 麻烦 | 请 | 把 ) (?!.{0,40}(?:了[吗么没吧]|没\??$)) | (?:好|行|可以)[吗么不]\??$ | \b(?:can|could|would|will)\x20(?:you|we)\b | \bplease\b`;
/** Words that frame a question, and ask for nothing themselves. */
const FILLER =
  /^(?:你好|嗨|对了|请问|那|嗯|好的?|谢谢你?|hi|hey|hello|ok(?:ay)?|so|wait|thanks?(?: you)?|please|by the way|btw)$/;
/** A message that says "change it" is no mere question, whatever else it asks. */
const ORDERS =
  /改[成为到]|删[掉除了]?(?!.{0,6}[吗么没])|撤销(?!.{0,6}[吗么没])|\b(?:change|make|set|move) (?:it|that|them)\b/;

/** Whether a clause asks to be told something, and not for something to be done. Chinese and English only. */
export function isQuestion({ text }: Reading, clause: ReadClause): boolean {
  const words = clause.text.trim() + (text[clause.to] === '?' ? '?' : '');
  return !ORDERS.test(words) && (SEEKS.test(words) || (YES_OR_NO.test(words) && !POLITE.test(words)));
}

/** The clauses that tell or order something. The items of a list go on with the question before them. */
export function declarativesIn(reading: Reading): ReadClause[] {
  let asking = false;
  return reading.clauses.filter((clause) => {
    asking = isQuestion(reading, clause) || (asking && clause.opener === '、');
    return !asking && !FILLER.test(clause.text.trim());
  });
}

export const questionsIn = (reading: Reading): ReadClause[] =>
  reading.clauses.filter((clause) => isQuestion(reading, clause));

export const onlyAsks = (reading: Reading): boolean =>
  questionsIn(reading).length > 0 && declarativesIn(reading).length === 0;

const ONCE_MORE = /再[记来加买订]|又|另外|还有一|一样|同样|照旧|\b(?:again|another|more|same|usual)\b/;

export const wantsAnother = ({ text }: Reading): boolean => ONCE_MORE.test(text);

/** Whether a text holds a word. One in Latin letters must begin a word, and a short one must be the whole word. */
export function holdsWord(foldedText: string, word: string): boolean {
  // Nearly every word is absent, and that shows without building a pattern.
  if (!foldedText.includes(word.charAt(0))) return false;
  if (!/^[a-z]/.test(word)) return foldedText.includes(word);
  if (!foldedText.includes(/^[a-z\d ]+/.exec(word)![0])) return false;
  const escaped = word.replace(/[^a-z\d ]/g, '.');
  return new RegExp(`(?<![a-z])${escaped}${word.length < 5 ? '(?:s|e?d|ing)?(?![a-z])' : ''}`).test(foldedText);
}
