import { numberOf } from '../numbers/number.js';
import { anyOf, pattern } from '../text/pattern.js';
import { perVocabulary } from '../vocabulary.js';
import { rule, weakRule, type Rule } from './rule.js';
import * as when from './when.js';

const NOT_AFTER_NUMBER = /(?<![\d.零一二两三四五六七八九十百千第])/;
const SMALL = /\d{1,2}|[二三]?十[一二三四五六七八九]?|[一二三四五六七八九]/;
const COUNT = /\d{1,3}|[一二两三四五六七八九十百零]{1,5}|[俩仨]/;
const WEEK = /周|星期|礼拜/;
const UNIT = pattern`天|日|个?${WEEK}|个?月|个?季度|年`;
/** Without 个, 3月 is March and not three months. */
const LENGTH = pattern`天|个?${WEEK}|个月|年`;
const RANGE_MARK = /到|至|-|~/;

const OFFSETS: Record<string, number> = {
  ...{ 大前: -3, 前: -2, 昨: -1, 去: -1, 今: 0, 明: 1, 后: 2, 大后: 3 },
  ...{ 上上上: -3, 上上: -2, 上: -1, 这: 0, 本: 0, 当: 0, 下: 1, 下下: 2 },
};

// 上, 下 and 本 also end other words: 加上, 查一下, 日本.
const WHICH = /(?<![加算早晚马网线])上{1,3}|这|(?<![日课账]|笔记)本|(?<![一查看记算列计总])下{1,2}/;

// The numeral may start the next word instead: 上周一共, 这周日常, 上周三次.
const WEEKDAY = pattern`
  (?: 一(?![共直般周整些下点]|起?的?总) | [二三四五六] | 日(?![常均用]) | 天(?![天气]) | [1-7](?![\d.,]|$) )
  (?![十百千万次笔个杯顿]|天(?!猫))`;

// What a number with 号 or 日 labels or measures, when it is no date.
const LABELLED =
  anyOf(`电池 干电池 碱性 充电电池 线(?![上下]) 地铁线 楼 栋 院 馆 门(?![票诊]) 口(?!罩) 出口 厅 房(?![租贷东费]) 床 桌 位 窗 柜
  车厢 球(?![票赛]) 鞋 码 针 钉 螺 字 色 粉底 纸箱 袋 店 会员店 站 仓 机(?![票场]) 航站 登机 技师 套餐 公路 当铺 路(?![上边过费]) 铺 座 台 锅 钩
  杆 选手 柴油 汽油 油(?![费卡]) 扳手 画笔 毛笔 包厢 包间 病 诊室 教室 车位 风球 文件 篮球 足球 砂纸 花盆 公馆
  游(?![泳戏乐]) 券 通票 票 卡 内 三餐 鲜 抛 元 币 圆`);
const OBJECT_POSITION = /(?<![了个节盒板只件双第]|地铁|[a-z])/;
const MONTH_WORD = /(?![饼卡嫂子票供薪龄亮光]|租(?!金)|季(?!度))/;

function unitOf(word: string): when.Unit {
  if (WEEK.test(word)) return 'week';
  if (word.includes('季')) return 'quarter';
  if (word.includes('月')) return 'month';
  return word.includes('年') ? 'year' : 'day';
}

const shifted = (which: string, unit: string): when.When => when.relative(unitOf(unit), OFFSETS[which] ?? 0);

function dayOfWeek(name: string): when.When {
  if (name === '末') return when.WEEKEND;
  return when.weekday('日天'.includes(name) ? 7 : numberOf(name));
}

const upTo =
  (limit: number, make: (number: number) => when.When) =>
  (numeral: string): when.When | null => {
    const number = numberOf(numeral);
    return number >= 1 && number <= limit ? make(number) : null;
  };
const month = upTo(12, when.month);
const day = upTo(31, when.dayOfMonth);

const counted =
  (make: (unit: when.Unit, count: number) => when.When) =>
  (count: string, unit: string): when.When => {
    if (count === '半') return unit === '年' ? make('month', 6) : make('day', 15);
    const number = numberOf(count);
    return number >= 1 ? make(unitOf(unit), number) : when.VAGUE;
  };

/** 月底 is the month's last day. The other edges are some days, unless a range ends on them. */
function edge(cycle: 'month' | 'year', side: string): when.When {
  const exact = when.edge(cycle, /初|第一/.test(side) ? 'start' : 'end');
  return side.includes('天') || (cycle === 'month' && side !== '初') ? exact : when.loosely(exact);
}

const halfMonth = (which: string): when.When =>
  /[上前]/.test(which) ? when.daysOf('month', 1, 15) : when.daysOf('month', 16, 31);

/** 周 is a surname too. A name follows a word that takes a person, or ends in a character that begins few words. */
const PERSON = pattern`(?<=[给跟向找替欠])周.(?![的比相一早晚上中下]) | 周.[鸣帆凡诺博涵辰轩然丹峰伟杰豪宇婷琳楠妍彤哥姐叔婶爷]`;

const EDGE = /初|底|末|的?(?:最后一|第一)天/;

export const chineseRules = perVocabulary((words): Rule[] => [
  rule(
    /(?<![之以目提然最如午饭])(大?前|大?后)(?:天(?![天气猫然性]|门(?![票诊口]))|晚|儿)|(昨|今|(?<![小阿说证聪透发黎王李张刘陈])明)(?:天|日|儿个?|晚|早|夜|晨|个儿?)(?!见(?![了面客朋]))|(昨)(?=今两)|(?<=[昨]|今(?=明))([今明])两[天日]/,
    (...names) => shifted(names.join(''), '天'),
  ),
  rule(/(?<![之以目提过])(大?前|去|今|明)年(?![级卡费货会])/, (which) => shifted(which, '年')),
  rule(pattern`(${WHICH})一?个?(${WEEK}|季度|季(?![节卡])|年度|(?<=[上本这]一?)年(?![级卡费货会]))`, shifted),
  rule(pattern`(${WHICH}|当)(?:一?个月|月${MONTH_WORD})份?`, (which) => shifted(which, '月')),
  rule(pattern`(${WHICH})一?个?${WEEK}的?${WEEK}?(${WEEKDAY}(?!${words('commonUnits')})|末)`, (which, name) =>
    when.narrow(shifted(which, '周'), dayOfWeek(name)),
  ),
  rule(pattern`(?<![每一两])(?!${PERSON})${WEEK}(${WEEKDAY}(?!${words('commonUnits')})|末)`, dayOfWeek),

  rule(
    pattern`${NOT_AFTER_NUMBER}((?:19|20)\d\d|二[〇零][〇零一二三四五六七八九]{2})~(?:全年|一整?年|整年|年度?)(?![级卡费款版产份])`,
    (number) => when.year(numberOf(number)),
  ),
  rule(
    pattern`${NOT_AFTER_NUMBER}([12]\d)年(?=${SMALL}月|[上下]半年|全年|第?.季度|的?(?:总|一共|${words('reports')}))`,
    (number) => when.year(2000 + Number(number)),
  ),
  rule(/([上下])半年/, (which) => when.half(which === '上' ? 1 : 2)),
  weakRule(/([前后])半年/, (which) => when.half(which === '前' ? 1 : 2)),
  rule(/第?([一二三四1-4])季度|第([一二三四1-4])个季度/, (plain, ordinal) => when.quarter(numberOf(plain || ordinal))),
  rule(pattern`${NOT_AFTER_NUMBER}(${SMALL})~月份?${MONTH_WORD}`, month),
  rule(/元月份?/, () => when.month(1)),
  rule(pattern`${NOT_AFTER_NUMBER}${OBJECT_POSITION}(${SMALL})~[号日](?!${LABELLED})`, day),
  weakRule(pattern`${NOT_AFTER_NUMBER}(${SMALL})~[号日](?![元币])`, day),
  rule(/(?<![\d.])(\d{1,2})[./](\d{1,2})[号日](?![元币])/, (first, second) => when.date(Number(first), Number(second))),

  // One end of a range may leave its unit to the other, and a day its 号: 3到5月, 3月1到15日, 3月5 午饭35.
  weakRule(pattern`${NOT_AFTER_NUMBER}(${SMALL})(?=${RANGE_MARK}${SMALL}月)`, month),
  rule(pattern`${NOT_AFTER_NUMBER}(${SMALL})(?=[、和]${SMALL}(?:月|两个?月))`, month),
  rule(pattern`(?<=${SMALL}[、和])(${SMALL})两个?月`, month),
  weakRule(pattern`${NOT_AFTER_NUMBER}(${SMALL})(?=${RANGE_MARK}${SMALL}[号日])`, day),
  weakRule(pattern`(?<=月)(${SMALL})(?=${RANGE_MARK}|那天|当天|(?:[\x20，,去在]|${words('verbs')})[^\d]{1,12}\d)`, day),
  weakRule(
    pattern`(?<=[\d号日]${RANGE_MARK}(?:${SMALL}月)?)(${SMALL})(?![\d.十月共起直]|${words('commonUnits')})`,
    day,
  ),

  rule(pattern`(${SMALL})月份?(${EDGE})`, (number, side) =>
    when.narrow(when.month(numberOf(number)), edge('month', side)),
  ),
  rule(pattern`(${WHICH})一?个?(月|年)(${EDGE})`, (which, unit, side) =>
    when.narrow(shifted(which, unit), edge(unit === '月' ? 'month' : 'year', side)),
  ),
  rule(pattern`(?<!每个?)(月|年)(${EDGE})`, (unit, side) => edge(unit === '月' ? 'month' : 'year', side)),
  weakRule(pattern`(?<=年)(${EDGE})`, (side) => edge('year', side)),
  rule(/([上中下])旬/, (third) => {
    const first = '上中下'.indexOf(third) * 10 + 1;
    return when.daysOf('month', first, third === '下' ? 31 : first + 9);
  }),
  rule(/([上下])半个?月/, halfMonth),
  weakRule(/([前后])半个?月/, halfMonth),
  weakRule(/(?<=[和与])现在/, () => when.relative('day', 0)),
  weakRule(pattern`(?:第[一二三四五1-5]|最后一)个?${WEEK}末?|中(?![午餐饭奖])`, () =>
    when.loosely(when.daysOf('month', 1, 31)),
  ),
  weakRule(
    pattern`[前头](${SMALL}|两)天`,
    upTo(31, (count) => when.daysOf('month', 1, count)),
  ),
  weakRule(
    pattern`[前头](${SMALL}|两)个月`,
    upTo(12, (count) => when.months(1, count)),
  ),
  weakRule(
    /[前头]([两二三23])个?季度/,
    upTo(3, (count) => when.months(1, count * 3)),
  ),

  rule(pattern`${NOT_AFTER_NUMBER}(${COUNT}|半)~(${LENGTH})[之以]?前`, counted(when.ago)),
  rule(pattern`${NOT_AFTER_NUMBER}(${COUNT})(${LENGTH})前的今天`, (count, unit) => ({
    unit: 'day',
    at: (today) => when.oneDay(today.minus({ [unitOf(unit)]: numberOf(count) || 0 })),
  })),
  rule(
    pattern`${NOT_AFTER_NUMBER}(${COUNT})~(天)[之以]?后`,
    counted((unit, count) => when.relative(unit, count)),
  ),
  rule(
    pattern`(?:最近|(?<![附将接])近|过去|这(?!两天|一个?(?:${WEEK}|月|季)))的?这?~(${COUNT}|半)~(${UNIT})(?:以?[内来])?`,
    counted(when.rolling),
  ),
  rule(
    pattern`${NOT_AFTER_NUMBER}(${COUNT}|半)(${LENGTH})(?:以?来(?![回了往])|[之以]?内(?=的|我?(?:一共|总共)?${words('verbs')}))`,
    counted(when.rolling),
  ),

  rule(
    pattern`
    (?:前|这|那|最近|过去)(?:几|些)个?${UNIT} | (?<![年月]的?|[的节号日天一二三四五六夕秋午旦])前${COUNT}${UNIT} | 这两天 | (?<=^|[，,。\s])(?:第二天|次日|隔天) | 好?几个?${UNIT}[之以]?前 | 前一?阵子? | 前段时间 | 前不久
    | [去前]年的?(?:同期|今天|今日|这个?(?:月|时候)|同月) | 上个?月的?(?:同期|今天)
    | 每个?(?:${WEEK}[一二三四五六日天末]?|月的?${SMALL}[号日])`,
    () => when.VAGUE,
  ),
]);
