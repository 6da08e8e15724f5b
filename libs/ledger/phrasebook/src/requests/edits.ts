import type { Args } from '#contracts';
import { amountsIn, anyOf, blankOut, dayNamed, everywhere, fold, pattern, type Reading } from '#language';
import { currencyNamed, readMessage } from '#ledger/words';
import { findCategory } from '../categories.js';
import type { Saying } from '../replies/sayings.js';
import { nameIn } from './category-edits.js';
import { NOT_AN_ORDER, orderIn, partsOf } from './orders.js';

/** How a message points at an entry. With nothing set, it is the one just spoken of. */
export interface Target {
  keyword?: string;
  amount?: number;
  date?: string;
  /** It says "the last", so of several matches the newest is meant. */
  latest: boolean;
}

export interface Edit {
  tool: 'update_item' | 'delete_item';
  target: Target;
  changes: Args;
  /** The message has no verb of changing, as in "the taxi was actually 25", so only recent entries are searched. */
  restated?: boolean;
}

const THAT = /(?:刚[才刚]的?)?(?:[那这]|上|最后)一?[笔条]|刚[才刚](?:的?那个|的)/;
const DELETE = pattern`删[除掉了]? | 去掉 | 移除 | 撤[销回] | 取消${THAT} | ${THAT}.{0,8}(?:取消|不要了|别记了?|不记了|不算了?|作废) | ^(?:delete|remove|erase|undo|get\x20rid\x20of)\b`;
const MANY = /所有|全部|都|清空|\b(?:all|every|everything|entries|both)\b/;
const SAYS_WRONG =
  /[记写输]错了|改一下|^(?:修?改(?![签装衣裤])|不对|错了|(?:that's |that is )?wrong$|(?:change|edit|fix|correct) (?:that|it|the|my)\b)/;

// Each form captures the words that point at the entry, and those that give the new value.
const ORDERED = [
  /^(.{0,60}?)(?:[加添写]加?[个上]?备注|备注(?:改[成为]|一下)?)[:，, ]?(?<=^\D{0,70}|[笔条].{0,20})(.{1,80})$/,
  /^(.{0,60}?)(?:修?改[成为到]|改一?下[，,: ]|更正为|调整为|[挪移]到|归[到为入])(.{1,80})$/,
  /^(?:change|update|correct|edit|fix|move|rename|recategori[sz]e)\b(.{0,60}?) (?:to|as) (.{1,80})$/,
  /^(?:put|file) (that|it|the [a-z ]{1,30}?) (?:under|in) (.{1,40})$/,
  /^add (?:a )?note(?: to (.{1,40}?))?[:,] ?(.{1,80})$/,
  /^(?:(?:no|actually),? )?make (that|it|the [a-z ]{1,30}?) (\W?\d.{0,30})$/,
  /^(\D{0,60}?)[记写说搞输]错了[，, ]?(?:应该)?是?(.{1,80})$/,
  pattern`^(${THAT}.{0,20}?)(?:(?:应该|其实)?(?<!不)是|换成|[算记][到成作在]|算)(.{1,80})$`,
  /^(?:不对|[记写说]?错了|哦不)[，, ]{1,2}(?!应该|是|改)([^\d，,]{2,20}?)(?:应该|其实)?(?:是|花了) ?(.{1,20})$/,
  /^(?:不对|[记写说]?错了|哦不)[，, ]{1,2}(?!应该|是|改)([^\d，,是]{2,20}?) ?(\d.{0,20})$/,
  /^(?:no|wrong),? (?!it\b|that\b)(\D{2,30}?) (?:was|cost|should be) (.{1,20})$/,
  /^()(?:不对|错了|哦不)[，, ]?(?:应该)?是?(.{1,80})$/,
  /^(?:(?:no|actually),? )?((?:it|that)(?: one)?|the last one) (?:should (?:be|have been)|was(?: actually)?) (.{1,80})$/,
  /^()(?:i meant|(?:no|actually),?) (\W?\d[\d.,]{0,12}|yesterday|today)$/,
];
const RESTATED = [
  /^(.{0,30}?不是[^，,是]{1,12})[，, ]?而?是(.{1,80})$/,
  /^(\D{1,30}?)(?:其实|实际上)(?:是|花了)(.{1,20})$/,
  /^(刚[才刚]的\D{1,20}?)(?:应该)?是(.{1,20})$/,
  /^(?:actually,? (?=the)|(?=.{1,50} actually ))(\D{1,40}?) (?:was|cost)(?: actually)? (.{1,20})$/,
  /^(\D{1,40}?) should (?:have been|say) (.{1,20})$/,
];
/** The old amount comes last: "coffee was 5, not 4". */
const NEW_THEN_OLD = [/^(\D{0,40}?)(?:应该是|是| was | should be )(.{1,16}?)[，, ]{0,2}(?:不是|not )(.{1,16})$/];

const POINTER = everywhere(pattern`
  ${anyOf(`把 将 刚才 刚刚 刚 最后 最近 最新 上一?[笔条个] [那这]一?[笔条个] 一[笔条] 记录 记的 账 的 了 给 金额 价格 日期 时间 分类 类别 类型 标题 名[称字]
    不对 [记写说搞]?错了 记?重复?了 不是 删[除掉]? 去掉 移除 撤[销回] 取消 不要 [别不]记 不算 作废`)}
  | \b${anyOf("delete remove erase undo get_rid the that this it my last latest previous one entry expense transaction record amount price date category title note of from on for i just added 's")}\b | [，,。.!?:]`);

/** A correction or a deletion. Null if the message is neither. */
export function readEdit(reading: Reading, chinese: boolean): Edit | { say: Saying } | null {
  const order = orderIn(reading);
  const { text } = order;
  if (/余额(?!宝)|\bbalance\b/.test(text)) return null;
  const read = (words: string): Reading => readMessage(words, reading.today);
  const isAsked = NOT_AN_ORDER.test(text) || /[吗呢]$|多少|什么/.test(text);

  const [thing, newAmount, oldAmount] = partsOf(order, NEW_THEN_OLD) ?? [];
  const ordered = newAmount ? undefined : partsOf(order, ORDERED);
  const [pointer, value] = newAmount
    ? [`${thing} ${oldAmount}`, newAmount]
    : (ordered ?? partsOf(order, RESTATED) ?? []);
  if (pointer !== undefined && value && !(DELETE.test(text) && !/备注|note/.test(text))) {
    const [target, changes] = [targetOf(read(pointer)), changesOf(text, read(value), chinese)];
    if (isAsked) return ordered && changes ? { say: 'question' } : null;
    if (target && changes) return { tool: 'update_item', target, changes, restated: !ordered };
    return /改|错了|^(?:change|update|correct|edit|fix|move|rename|make)/.test(text) ? { say: 'whichChange' } : null;
  }
  if (!DELETE.test(text) || /花了|付了/.test(text)) {
    // "打车35，不对，是38" corrects itself.
    return SAYS_WRONG.test(text) && amountsIn(reading).length < 2 && !isAsked ? { say: 'whichChange' } : null;
  }
  if (NOT_AN_ORDER.test(text.replace('别记', ''))) return { say: 'question' };
  const target = MANY.test(text) ? null : targetOf(read(order.typed));
  return target ? { tool: 'delete_item', target, changes: {} } : { say: 'whichEntry' };
}

function targetOf(reading: Reading): Target | null {
  const amounts = amountsIn(reading);
  const date = dayNamed(reading.times[0]);
  if (amounts.length > 1 || reading.times.length > (date ? 1 : 0)) return null;
  const timeless = blankOut(reading.text, reading.times, ' ');
  const rest = blankOut(timeless, amounts, ' ').replace(POINTER, (word) => ' '.repeat(word.length));
  const keyword = reading.message.slice(rest.length - rest.trimStart().length, rest.trimEnd().length);
  const latest = /最后|最新|最近|上一?[笔条个]|重复?了|\b(?:last|latest|previous)\b/.test(timeless);
  return { keyword: keyword || undefined, amount: amounts[0]?.value, date, latest };
}

const TYPES = {
  income: /^(?:收入|(?:an? )?income)$/,
  expense: /^(?:支出|(?:an )?expense)$/,
  refund: /^(?:退款|(?:a )?refund)$/,
  transfer: /^(?:转账|(?:a )?transfer)$/,
};

/** The type that a folded word names. */
export const typeNamed = (word: string): keyof typeof TYPES | undefined =>
  (Object.keys(TYPES) as (keyof typeof TYPES)[]).find((type) => TYPES[type].test(word));

/** What may stand beside a new amount or day. With more, as in "that was 12 for lunch", it is no correction. */
const BESIDE_VALUE = /^(?:[\s，,的了是]|日期|金额|改成|花|才对|\b(?:on|from|and|instead|actually)\b){0,20}$/;

function changesOf(whole: string, value: Reading, chinese: boolean): Args | null {
  const words = value.message;
  if (/备注|\b(?:note|remark)\b/.test(whole)) return { remark: words };
  if (/标题|名[称字]|\b(?:title|rename)\b/.test(whole)) return { title: words };

  const amounts = amountsIn(value);
  const [amount] = amounts;
  const date = dayNamed(value.times[0]);
  if (amounts.length > 1 || value.times.length > (date ? 1 : 0) || (amount && !(amount.value > 0))) return null;
  if (amount ?? date) {
    const beside = blankOut(blankOut(value.text, value.times, ' '), amounts, '').replace(/ +/g, ' ');
    return BESIDE_VALUE.test(beside) ? { amount: amount?.value, currency: amount?.unit, date } : null;
  }

  const [type, currency] = [typeNamed(value.text), currencyNamed(value.text.replace(/^in |的$/g, ''))];
  if (type ?? currency) return { type, currency };
  const name = nameIn(words);
  const known = findCategory(fold(name), chinese);
  // "That was fun" is a remark.
  if (known?.whole && known.word === fold(name) && !/ was /.test(whole)) return { category: known.name };
  if (/类|归|categor|^(?:put|file) /.test(whole)) return { category: name };
  return known && /改|换|^(?:change|update|correct|edit|fix)/.test(whole)
    ? { title: words, category: known.name }
    : null;
}
