import type { Args } from '#contracts';
import { anyOf, blankOut, dayNamed, everywhere, mayBeMoney, pattern, readMessage, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Saying } from '../replies/sayings.js';
import { NOT_AN_ORDER } from './commands.js';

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
}

const DELETE = /删[除掉了]?|去掉|移除|撤[销回]|^(?:please |can you |could you )?(?:delete|remove|erase|undo)\b/;
const MANY = /所有|全部|都|清空|\b(?:all|every|everything|entries|both)\b/;
/** Each captures the words that point at the entry, and those that give the new value. */
const CHANGES = [
  /^(.{0,60}?)(?:修?改[成为到]|换成|更正为|调整为|[挪移]到|归到|[算记]到(?=.{1,4}[类里]))(.{1,80})$/ds,
  /^(?:please |can you |could you )?(?:change|update|correct|edit|fix|move|rename|recategori[sz]e)\b(.{0,60}?) (?:to|as) (.{1,80})$/ds,
  /^(?:(?:sorry|oops|no|actually|wait),? ){0,2}make (that|it) (.{1,80})$/ds,
  /^(.{0,60}?)(?:应该是|其实是|[记写说搞]错了[，, ]?(?:应该)?是?|should (?:be|have been))(.{1,80})$/ds,
  /^()(?:不对|错了|哦不)[，, ]?是(.{1,80})$/ds,
  /^(.{0,30}?不是[^，,是]{1,12})[，, ]?而?是(.{1,80})$/ds,
  /^(?:(?:sorry|oops|no|actually|wait),? ){1,2}((?:it|that)(?: one)? was|i meant) (.{1,80})$/ds,
];
const POINTS_BACK =
  /刚才|刚刚|[那这上]一?[笔条]|最后|错了|不对|^不是|改|\b(?:that|it|last|previous|entry|change|update|correct|meant)\b/;

const POINTER = everywhere(pattern`
  ${anyOf('请 帮我 麻烦 把 将 刚才 刚刚 刚 最后 最近 最新 上一?[笔条个] [那这]一?[笔条个] 一[笔条] 记录 记的 账 的 了 吧 一下 金额 价格 日期 时间 分类 类别 类型 备注 标题 名[称字] 不对 [记写说搞]?错了 不是 删[除掉]? 去掉 移除 撤[销回]')}
  | \b${anyOf("please can_you could_you delete remove erase undo the that this it my last latest previous one entry expense transaction record amount price date category title note of from on for was i meant just added sorry oops actually 's")}\b | [，,。.!?:]`);

/** A correction or a deletion. Null if the message is neither. */
export function readEdit(reading: Reading, chinese: boolean): Edit | { say: Saying } | null {
  const { text, message, today } = reading;
  const match = CHANGES.map((expression) => expression.exec(text)).find(Boolean);
  const [pointer, value] = [1, 2].map((group) =>
    readMessage(message.slice(...(match?.indices?.[group] ?? [0, 0])), today),
  );
  if (match && pointer && value) {
    // "打车35，不对，应该是38" corrects itself, and "房租应该是3000" only supposes.
    const isOwnEntry =
      amountsIn(pointer).length > 0 &&
      !/刚|[那这上]一?[笔条]|改|不是|\b(?:change|update|correct|edit|fix|move)\b/.test(text);
    if (isOwnEntry || !(POINTS_BACK.test(text) || /^(?:move|rename|edit|fix|recat)/.test(text))) return null;
    if (NOT_AN_ORDER.test(text.replace('should', '')) || /[吗呢]\??$/.test(text)) return { say: 'question' };
    const [target, changes] = [targetOf(pointer), changesOf(text, value, chinese)];
    return target && changes ? { tool: 'update_item', target, changes } : { say: 'whichChange' };
  }
  if (!DELETE.test(text) || /花了|付了/.test(text)) return null;
  if (NOT_AN_ORDER.test(text)) return { say: 'question' };
  const target = MANY.test(text) ? null : targetOf(reading);
  return target ? { tool: 'delete_item', target, changes: {} } : { say: 'whichEntry' };
}

const amountsIn = ({ clauses }: Reading): Reading['clauses'][number]['numbers'] =>
  clauses.flatMap(({ numbers }) => numbers.filter(mayBeMoney));

function targetOf(reading: Reading): Target | null {
  const amounts = amountsIn(reading);
  const date = dayNamed(reading.times[0]);
  if (amounts.length > 1 || reading.times.length > (date ? 1 : 0)) return null;
  const rest = blankOut(blankOut(reading.text, reading.times, ' '), amounts, ' ').replace(POINTER, (word) =>
    ' '.repeat(word.length),
  );
  const keyword = reading.message.slice(rest.length - rest.trimStart().length, rest.trimEnd().length);
  const latest = /最后|最新|最近|上一?[笔条个]|\b(?:last|latest|previous)\b/.test(
    blankOut(reading.text, reading.times),
  );
  return { keyword: keyword || undefined, amount: amounts[0]?.value, date, latest };
}

const TYPES = {
  income: /^(?:收入|(?:an? )?income)$/,
  expense: /^(?:支出|(?:an )?expense)$/,
  refund: /^(?:退款|(?:a )?refund)$/,
  transfer: /^(?:转账|(?:a )?transfer)$/,
};

function changesOf(whole: string, value: Reading, chinese: boolean): Args | null {
  const words = value.message.trim().replace(/[吧。.!]+$/, '');
  if (/备注|\b(?:note|remark)\b/.test(whole)) return { remark: words };
  if (/标题|名[称字]|\b(?:title|rename)\b/.test(whole)) return { title: words };

  const amounts = amountsIn(value).filter(({ from }) => !/(?:not |不是)$/.test(value.text.slice(0, from)));
  const [amount] = amounts;
  const date = dayNamed(value.times[0]);
  if (amounts.length > 1 || value.times.length > (date ? 1 : 0) || (amount && !(amount.value > 0))) return null;
  if (amount ?? date) return { amount: amount?.value, currency: amount?.currency, date };

  const type = Object.entries(TYPES).find(([, name]) => name.test(words.toLowerCase()))?.[0];
  if (type) return { type };
  const known = findCategory(value.text, chinese);
  if (known?.whole) return { category: known.name };
  if (/分类|类别|categor/.test(whole)) return { category: known?.name ?? words };
  return known ? { title: words, category: known.name } : null;
}
