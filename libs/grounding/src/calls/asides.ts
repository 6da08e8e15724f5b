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

/** Money that changes hands on another day than the thing that it settles. */
export const SETTLING = /退[了款回货票]|还[了给款我]|报销|补[交缴发]|赔|refund|reimburs|return|repa(?:id|y)|\bback\b/;

const BOOKED = anyOf('票 酒店 民宿 房间 课 位 餐厅 蛋糕 航班 高铁 火车');
const BOUGHT_BEFORE = pattern`(?<!记)(?:了|[订定买抢付交缴]|预约)(?:[一两\d][张个份间])?$`;
const BOOKED_BEFORE = pattern`\b(?:book|reserv|ticket|deposit|pre-?order|prepa|flight|seats?\b)${IN_CLAUSE}{0,30}\bfor\x20$`;
const BILL_AFTER = pattern`^(?:份?的?${anyOf('工资 薪 房租 租金 房贷 [水电]{1,2}费 燃气 话费 物业 网费 账单 信用卡 花呗 奖金 社保 学费 会员 绩效')}
  |(?:'s)?\x20(?:[a-z]{3,12}\x20)?${anyOf('rent salary bill pay paycheck wages invoice bonus fees? dues subscription')}\b)`;

/** A time that says which thing was paid for, and not when: 买了周五的票, 3月房租, "tickets for Friday". */
export function describesThing({ text, today }: Reading, time: TimeMention): boolean {
  const [before, after] = [textBefore(text, time.from), textAfter(text, time.to)];
  const [reading] = time.readings;
  const isPeriod = reading !== undefined && reading.start !== reading.end;
  if (isPeriod && (BILL_AFTER.test(after) || /\b(?:for|from) $/.test(before) || BOUGHT_BEFORE.test(before)))
    return true;
  if (reading && reading.start > today && (/^(?:.{0,4}的|'s)/.test(after) || /\bfor $/.test(before))) return true;
  if (BOOKED_BEFORE.test(before)) return true;
  if (BOUGHT_BEFORE.test(before) && (BOOKED_AFTER.test(after) || /^.{0,3}的/.test(after))) return true;
  const settledFirst = SETTLING.test(before.split(/[，,。;!?\n]/).at(-1) ?? '');
  return (
    settledFirst &&
    (/^(?:.{0,3}的|'s)/.test(after) || /\b(?:for|from|bought|ordered|lent \w{2,10})(?: on)? $/.test(before))
  );
}

const BOOKED_AFTER = pattern`^${IN_CLAUSE}{0,8}${BOOKED}`;
