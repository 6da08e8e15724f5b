import type { Args } from '#contracts';
import { anyOf, dayNamed, fold, pattern, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Saying } from '../replies/sayings.js';
import type { Step } from '../step.js';
import { ASKS_TO_RECORD, doubtAbout, HAS_PAID } from './doubts.js';
import { typeOf } from './entry-type.js';
import { cutIntoPieces } from './pieces.js';
import { settle, type Payment } from './settle.js';
import { titleOf } from './title.js';

const MAX_ENTRIES = 30;

/** Things that are measured by a number which is no money. */
const NOT_MONEY = pattern`
  ${anyOf('体重 身高 体温 温度 气温 血压 血糖 心率 步数 分数 成绩 考了 得了 比分 排名 年龄 岁数 房间 座位 楼层 车牌 页码 号 积分 热量 电量 里程 人数 数量 库存 编码 邮编 尺码 跑了 走了 排队 等了 数字 答案')}(?:是|为)?~□
  | \b${anyOf('weigh[ts]? weighed height temperature score[ds]? turned age steps pulse rank(?:ed)? code pin answer ran walked slept waited counted test testing hello hi top')}\b.{0,12}□`;
/** A note such as "周黑鸭 38" has none of these. */
const SENTENCE_WORD =
  /[我你他她它是有在了很都不没吧啊呀哈好]|\b(?:i|i'm|you|he|she|it|it's|we|they|is|am|are|was|were|have|has|had|my|me|there)\b/;

/** The calls that record a message's entries, or why not. Null if it tells of no entry. All are recorded, or none. */
export function readEntries(reading: Reading, chinese: boolean): Step | null {
  const pieces = cutIntoPieces(reading);
  const doubt = doubtAbout(reading);
  if (pieces.length === 0)
    return !doubt && (HAS_PAID.test(reading.text) || ASKS_TO_RECORD.test(reading.text)) ? { say: 'howMuch' } : null;
  if (doubt) return { say: doubt };
  if (pieces.length > MAX_ENTRIES) return { say: 'tooLong' };
  const payments = settle(reading, pieces);
  if (!payments?.length) return { say: 'whichAmount' };

  const entries: Args[] = [];
  for (const payment of payments) {
    const entry = toEntry(reading, payment, { chinese, alone: payments.length === 1, previous: entries.at(-1) });
    if (typeof entry === 'string') return { say: entry };
    entries.push(entry);
  }
  return { calls: entries.map((args) => ({ name: 'create_item', args })) };
}

interface Setting {
  chinese: boolean;
  /** The message holds no other entry. */
  alone: boolean;
  previous?: Args;
}

function toEntry(reading: Reading, { value, pieces }: Payment, { chinese, alone, previous }: Setting): Args | Saying {
  const [first] = pieces;
  const currencies = new Set(pieces.flatMap(({ amount }) => amount.currency ?? []));
  if (!(value > 0) || currencies.size > 1) return 'whichAmount';
  const time = pieces.findLast((piece) => piece.time)?.time;
  const date = dayNamed(time);
  if ((time && !date) || first.clause.times.length > first.clause.numbers.length + 1) return 'whichDay';
  const when = { ...(date && { date }), ...(currencies.size > 0 && { currency: [...currencies][0] }) };

  const words = pieces.map(({ lead, tail }) => `${lead.replaceAll('□', '_')}□${tail.replaceAll('□', '_')}`).join('');
  const title = titleOf(reading, pieces);
  const type = typeOf(words);
  if (!type) return 'whichWay';
  // "昨天午饭35，今天40" names the thing once.
  if (!title && previous && date && first.clause.times.length > 0) return { ...previous, amount: value, ...when };

  const known = findCategory(fold(title), chinese)?.name;
  const saysPaid = HAS_PAID.test(words) || type !== 'expense' || ASKS_TO_RECORD.test(reading.text);
  const isMoney = pieces.some(({ amount }) => amount.role === 'money');
  if (!title && (!alone || !saysPaid)) return alone ? 'whatFor' : 'whichAmount';
  if (!isMoney && NOT_MONEY.test(words)) return 'unsure';
  const sharesClause =
    pieces.length === 1 && first.clause.numbers.filter(({ role }) => role === 'bare' || role === 'money').length > 1;
  if (!saysPaid && !known && (!isNote(fold(title), isMoney, first.tail) || (sharesClause && !isMoney))) return 'unsure';

  const fallback = type === 'transfer' ? ['转账', 'Transfers'] : ['其他', 'Other'];
  const category = (type === 'transfer' ? undefined : known) ?? fallback[chinese ? 0 : 1];
  return { category, amount: value, title: title || category, ...(type !== 'expense' && { type }), ...when };
}

/** A few words and then a number, as people jot down a purchase. */
function isNote(title: string, isMoney: boolean, tail: string): boolean {
  if (SENTENCE_WORD.test(title) || !/\p{L}|□/u.test(title)) return false;
  const isShort = title.split(' ').length <= 5 && (title.match(/[一-鿿]/g)?.length ?? 0) <= 12;
  return isShort && (isMoney || !/\p{L}/u.test(tail) || /^ (?:for|on|at) /.test(tail));
}
