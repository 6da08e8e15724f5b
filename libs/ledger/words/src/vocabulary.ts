import type { Vocabulary } from '#contracts';
import { anyOf, IS_ATTRIBUTE, pattern, type Reading, readMessage as readWith, unitNamed } from '#language';
import { CURRENCY_UNITS } from './currencies.js';
import { ROLES } from './roles.js';

const IN_CLAUSE = /[^，,。;!?\n]/;

/** Money that changes hands on another day than the thing that it settles. */
const SETTLING = /退[了款回货票]|还[了给款我]|报销|补[交缴发]|赔|refund|reimburs|return|repa(?:id|y)|\bback\b/;
const SETTLED_BEFORE = pattern`${SETTLING}${IN_CLAUSE}{0,40}$`.source;
const SETTLED_AFTER = pattern`^${IN_CLAUSE}{1,30}?(?:${SETTLING}(?:了|到|下来|ed)|退了|还了)`.source;
const BOOKABLE_AFTER = pattern`^${IN_CLAUSE}{0,8}${anyOf('票 酒店 民宿 房间 课 位 餐厅 蛋糕 航班 高铁 火车')}`.source;
const BOUGHT_BEFORE = /(?<!记)(?:了|[订定买抢付交缴]|预约)(?:[一两\d][张个份间])?$/.source;
const BOOKED_BEFORE =
  pattern`\b(?:book|reserv|ticket|deposit|pre-?order|prepa|flight|seats?\b)${IN_CLAUSE}{0,30}\bfor\x20$`.source;
const BILL_AFTER =
  pattern`^(?:份?的?${anyOf('工资 薪 房租 租金 房贷 [水电]{1,2}费 燃气 话费 物业 网费 账单 信用卡 花呗 奖金 提成 稿费 补贴 利息 分红 社保 学费 会员 绩效')}
  |(?:'s)?\x20(?:[a-z]{3,12}\x20)?${anyOf('rent salary bill pay paycheck wages invoice bonus fees? dues subscription')}\b)`
    .source;
const ATTRIBUTE = IS_ATTRIBUTE.source;

/** In "paid May 20" and "lent Jan 50", the month is a person. */
const PERSON_NAMED_AS_MONTH = pattern`
  (?<=\b${anyOf('paid lent gave owe owed sent repaid')}\x20)(?:april|may|june)\b(?!\x20\d{1,2}(?:st|nd|rd|th))
  | (?<=\b${anyOf('lent gave owe owed repaid')}\x20)(?:jan|august)\b`;

const INVOICE_NUMBER = pattern`(?<=\binvoice) ~:?~ \d{2,10}(?:[-/]\d{1,10}){1,5}`;
/** "1/2 price" is no date. */
const SHARE_OF_PRICE = /(?<![\d/.])\d{1,2}\/\d{1,2}(?= ?price)/;

/** The words of money. The ledger declares them to the gateway, and its phrasebook reads with them too. */
export const LEDGER_VOCABULARY: Vocabulary = {
  units: CURRENCY_UNITS,
  unitField: 'currency',
  scales: [
    { words: 'k(?! ?(?:电视|显示|高清|金|tv|monitor|run|race))| ?grand', times: 1e3 },
    { words: 'w(?! ?(?:充电|快充|灯|电源|charger|bulb))', times: 1e4 },
  ],
  // 三十五块五, 8块8毛5, 十块零五分.
  spokenFractions: { unit: '块|元', tenth: '[毛角](?![巾衣线毯笔])', hundredth: '分', suffix: '钱' },
  roles: ROLES,
  describingTimes: [
    { before: [BOOKED_BEFORE] },
    // 买了周五的票.
    { before: [BOUGHT_BEFORE], after: [`${ATTRIBUTE}|${BOOKABLE_AFTER}`] },
    { time: 'period', before: [BOUGHT_BEFORE] },
    // 3月房租.
    { time: 'period', after: [BILL_AFTER] },
    // In "bought a cake for Friday", the coming Friday may be meant.
    { time: 'recurring', before: ['\\b(?:bought|ordered|got)\\b', '\\bfor $'], after: [`^(?!${ATTRIBUTE})`] },
    // In 上周五的打车费公司报销了, the money comes back on another day.
    { after: [ATTRIBUTE, SETTLED_AFTER] },
    { before: [SETTLED_BEFORE], after: [ATTRIBUTE] },
    { before: [SETTLED_BEFORE, '\\b(?:for|from|bought|ordered|lent \\w{2,10})(?: on)? $'] },
  ],
  words: {
    commonUnits: /(?:dollars?|bucks?|euros?|pounds?|yuan|quid|yen|(?:usd|rmb)(?! ?\d))\b|[块元毛]/.source,
    verbs: /paid|spent|bought|[买交收发花消支]/.source,
    reports: anyOf('spending spend expenses? income earnings transactions 账 支出 消费 开销 收入 流水 花了多少').source,
    amountLabels: 'income|expense',
    beforeAmount: /人民币|\brs\.?(?![a-z])/.source,
    idLabels: 'invoice|receipt',
    ignored: pattern`${PERSON_NAMED_AS_MONTH}|${INVOICE_NUMBER}|${SHARE_OF_PRICE}`.source,
    followUps: SETTLING.source,
    justNow: /刚[买花付交充收到发]|\bjust (?:paid|bought|spent|got)\b/.source,
    otherDay: /先记|的.{0,6}票|\b(?:flights?|tickets?)\b/.source,
    besideTime: /[两三几]?笔|\b(?:paid|bought)\b/.source,
    besideAmount: /实付|消费|[花付用]|\b(?:paid|spent|cost)\b/.source,
  },
};

export const readMessage = (message: string, today: string): Reading => readWith(message, today, LEDGER_VOCABULARY);

export const currencyNamed = (word: string): string | undefined => unitNamed(word, LEDGER_VOCABULARY);
