import type { Reading } from '../read-message.js';
import { anyOf, pattern, textAfter, textBefore } from '../text/pattern.js';
import type { TimeMention } from '../times/find-times.js';

const IN_CLAUSE = /[^，,。;!?\n]/;

const COMPARED = /(?:比|不是|\bthan|\bsame as|\blike|\bunlike|\bnot(?: on)?) ?$/;
const NEW_VALUE = pattern`(?:[改挪移调换][到成为]|\b(?:change|move|set|make)\b${IN_CLAUSE}{0,30}\bto)~$`;
const TALKING = pattern`^(?:的?一样|差不多|才?(?:想起|发现|记起)|想(?:看|查|知道)|天气|\x20i\x20(?:remembered|reali[sz]ed|noticed))`;

/** A time that dates neither an entry nor a question: 和昨天一样, 改到昨天, 今天才想起. */
export function isAside({ text }: Reading, time: TimeMention): boolean {
  const before = textBefore(text, time.from);
  return COMPARED.test(before) || NEW_VALUE.test(before) || TALKING.test(textAfter(text, time.to));
}

/** 刚才那笔是昨天的 gives an entry's right day, so a search for that entry must not be held to it. */
export const restatesDay = ({ text }: Reading, time: TimeMention): boolean =>
  /(?:[笔条].{0,12}是|(?:应该|其实)是|错了[，, ]?是?|\b(?:(?:that|it|one) was|should (?:be|have been)|was actually|meant)(?: on| from)? )$/.test(
    textBefore(text, time.from),
  );

/** Money that changes hands on another day than the thing that it settles. */
export const SETTLING = /退[了款回货票]|还[了给款我]|报销|补[交缴发]|赔|refund|reimburs|return|repa(?:id|y)|\bback\b/;

const SETTLED_AFTER = pattern`^${IN_CLAUSE}{1,30}?(?:${SETTLING}(?:了|到|下来|ed)|退了|还了)`;
const BOOKABLE = anyOf('票 酒店 民宿 房间 课 位 餐厅 蛋糕 航班 高铁 火车');
const BOOKABLE_AFTER = pattern`^${IN_CLAUSE}{0,8}${BOOKABLE}`;
const BOUGHT_BEFORE = pattern`(?<!记)(?:了|[订定买抢付交缴]|预约)(?:[一两\d][张个份间])?$`;
const BOOKED_BEFORE = pattern`\b(?:book|reserv|ticket|deposit|pre-?order|prepa|flight|seats?\b)${IN_CLAUSE}{0,30}\bfor\x20$`;
const BILL_AFTER = pattern`^(?:份?的?${anyOf('工资 薪 房租 租金 房贷 [水电]{1,2}费 燃气 话费 物业 网费 账单 信用卡 花呗 奖金 提成 稿费 补贴 利息 分红 社保 学费 会员 绩效')}
  |(?:'s)?\x20(?:[a-z]{3,12}\x20)?${anyOf('rent salary bill pay paycheck wages invoice bonus fees? dues subscription')}\b)`;
const DEADLINE_BEFORE = /\b(?:due|expir\w{1,5}|valid|check(?:ing)?[- ]in|arriv\w{1,3})(?: on)? $|有效期[至到]?$/;
const DEADLINE_AFTER = /^(?:到期|过期|生产|入住|送达|发货|开课|生效)/;

/** The time is part of a noun phrase: 昨天买的鞋, "Friday's lunch". */
export const isAttribute = ({ text }: Reading, time: TimeMention): boolean =>
  /^(?:[^，,。;\d]{0,4}的|'s)/.test(textAfter(text, time.to));

/** A time that says which thing was paid for, and not when: 买了周五的票, 3月房租, "tickets for Friday". */
export function describesThing(reading: Reading, time: TimeMention): boolean {
  const [before, after] = [textBefore(reading.text, time.from), textAfter(reading.text, time.to)];
  const [days] = time.readings;
  const attribute = isAttribute(reading, time);
  const afterFor = /\bfor $/.test(before);
  const afterBuying = BOUGHT_BEFORE.test(before);

  if (BOOKED_BEFORE.test(before) || DEADLINE_BEFORE.test(before) || DEADLINE_AFTER.test(after)) return true;
  if (afterBuying && (attribute || BOOKABLE_AFTER.test(after))) return true;
  if (days && days.start !== days.end && (afterFor || afterBuying || BILL_AFTER.test(after) || /\bfrom $/.test(before)))
    return true;
  if (days && days.start > reading.today && (attribute || afterFor)) return true;
  // "Friday" may be the coming one.
  if (time.upcoming && afterFor && !attribute && /\b(?:bought|ordered|got)\b/.test(before)) return true;
  // In 上周五的打车费公司报销了 the money comes back on another day.
  if (attribute && SETTLED_AFTER.test(after)) return true;
  const settledFirst = SETTLING.test(before.split(/[，,。;!?\n]/).at(-1) ?? '');
  return settledFirst && (attribute || /\b(?:for|from|bought|ordered|lent \w{2,10})(?: on)? $/.test(before));
}
