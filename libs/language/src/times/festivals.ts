import { DateTime } from 'luxon';
import { LunarDay, LunarMonth, SolarTerm, type SolarDay } from 'tyme4ts';
import type { Vocabulary } from '#contracts';
import { numberOf } from '../numbers/number.js';
import { anyOf, pattern } from '../text/pattern.js';
import { perVocabulary } from '../vocabulary.js';
import { rule, weakRule, type Rule } from './rule.js';
import { date, loosely, oneDay, previous, VAGUE, type When } from './when.js';

const yearly = (dayIn: (year: number) => DateTime | null): When => {
  // Astronomy is slow, and the years that the grammar can name are few.
  const known = new Map<number, DateTime | null>();
  return {
    unit: 'day',
    cycle: 'year',
    at: ({ year }) => {
      if (!known.has(year)) known.set(year, year > 1800 && year < 2200 ? dayIn(year) : null);
      const day = known.get(year);
      return day ? oneDay(day) : null;
    },
  };
};

const fromSolar = (day: SolarDay): DateTime => DateTime.utc(day.getYear(), day.getMonth(), day.getDay());

/** The twelfth lunar month falls in the next solar year. Day 30 of a short month is its last day. */
const lunar = (month: number, day: number): When =>
  yearly((solarYear) => {
    const year = month === 12 ? solarYear - 1 : solarYear;
    return fromSolar(
      LunarDay.fromYmd(year, month, Math.min(day, LunarMonth.fromYm(year, month).getDayCount())).getSolarDay(),
    );
  });

const solarTerm = (name: string, yearOffset = 0): When =>
  yearly((year) => fromSolar(SolarTerm.fromName(year + yearOffset, name).getSolarDay()));

const nthWeekday = (month: number, nth: number, weekday: number, daysLater = 0): When =>
  yearly((year) => {
    const first = DateTime.utc(year, month, 1);
    return first.plus({ day: ((weekday - first.weekday + 7) % 7) + (nth - 1) * 7 + daysLater });
  });

/** The Gregorian computus. */
const easter = (daysLater: number): When =>
  yearly((year) => {
    const century = Math.floor(year / 100);
    const epact =
      (century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25) + 19 * (year % 19) + 15) % 30;
    const shift = epact === 29 || (epact === 28 && year % 19 > 10) ? 1 : 0;
    const fullMoon = DateTime.utc(year, 3, 21).plus({ day: epact - shift });
    return fullMoon.plus({ day: 7 - (fullMoon.weekday % 7) + daysLater });
  });

type Festival = [when: When, chinese: string, english?: string];

const FESTIVALS: Festival[] = [
  [date(1, 1), '元旦节?', "new_year'?s(?:_day)?"],
  [date(2, 14), '情人节', "valentine'?s(?:_day)?"],
  [date(3, 8), '(?:三八)?妇女节 三八节 女神节', "(?:international_)?women'?s_day"],
  [date(3, 17), '圣帕特里克节', "st\\.?_patrick'?s_day"],
  [date(4, 1), '愚人节', "april_fool'?s'?(?:_day)?"],
  [date(5, 1), '(?:五一)?劳动节 五一节?(?=那天|当天)', 'may_day'],
  [date(5, 5), '墨西哥五月节', 'cinco_de_mayo'],
  [date(5, 20), '520(?=那天|当天)'],
  [date(6, 18), '618(?=那天|当天)'],
  [date(6, 1), '(?:六一)?儿童节 六一(?=那天|当天)', "children'?s_day"],
  [date(7, 4), '美国独立日', 'independence_day'],
  [date(9, 10), '教师节'],
  [date(10, 1), '国庆节 (?:国庆|十一)(?=那天|当天)', 'national_day'],
  [date(10, 31), '万圣节?前?夜 万圣节', 'halloween'],
  [date(11, 11), '双十一 双11 光棍节', "singles'?_day"],
  [date(12, 12), '双十二 双12'],
  [date(12, 24), '平安夜', 'christmas_eve xmas_eve'],
  [date(12, 25), '圣诞节?', 'christmas(?:_day)? xmas(?:_day)?'],
  [date(12, 26), '节礼日', 'boxing_day'],
  [date(12, 31), '跨年夜 跨年(?=那天|当天|那晚)', "new_year'?s_eve nye"],
  [nthWeekday(5, 2, 7), '母亲节', "mother'?s_day"],
  // The last Monday of May is a week before the first of June.
  [nthWeekday(6, 1, 1, -7), '阵亡将士纪念日', 'memorial_day'],
  [nthWeekday(9, 1, 1), '美国劳[动工]节', 'labor_day'],
  [nthWeekday(6, 3, 7), '父亲节', "father'?s_day"],
  [nthWeekday(11, 4, 4), '感恩节', 'thanksgiving(?:_day)?'],
  [nthWeekday(11, 4, 4, 1), '黑色星期五 黑五', 'black_friday'],
  [nthWeekday(11, 4, 4, 4), '网络星期一', 'cyber_monday'],
  [easter(0), '复活节', 'easter(?:_sunday|_day)?'],
  [easter(-2), '耶稣受难[日节]', 'good_friday'],
  [easter(1), '复活节星期一', 'easter_monday'],
  [lunar(1, 1), '春节(?=那天|当天)', "(?:chinese|lunar)_new_year(?:'?s_day|_day)?"],
  [lunar(1, 15), '元宵节 元宵(?=那天|当天)', 'lantern_festival'],
  [lunar(5, 5), '端午节?', 'dragon_boat_festival'],
  [lunar(7, 7), '七夕(?:情人)?节?', 'qixi(?:_festival)?'],
  [lunar(7, 15), '中元节'],
  [lunar(8, 15), '中秋节?', 'mid-?_?autumn(?:_festival)?'],
  [lunar(9, 9), '重阳节?', 'double_ninth_festival'],
  [lunar(12, 8), '腊八节?'],
  [lunar(12, 30), '除夕夜? 大?年三十', "(?:chinese|lunar)_new_year'?s_eve"],
  [solarTerm('清明'), '清明节?', 'qingming(?:_festival)?'],
  // The library's year of solar terms opens with the winter solstice before it.
  [solarTerm('冬至', 1), '冬至'],
  ...SolarTerm.NAMES.filter((name) => !'清明冬至'.includes(name)).map((name): Festival => [
    solarTerm(name),
    `${name}(?=那天|当天)`,
  ]),
];

// A thing that is named after a festival, such as a Christmas tree, gives no date.
const CHINESE_GOODS = anyOf(
  '节 的?礼 月饼 粽 树 帽 装饰 贺卡 快乐 粥 蒜 蛋 福利 特惠 活动 预售 奖金 上河图 老人 服 价 大促 促销 折扣 优惠 满减 档',
);
const ENGLISH_GOODS = anyOf(`gift present card tree light decor costume candy egg bonus sale deal shopping sweater
  ornament chocolate flower party market turkey resolution`);

const LUNAR_DAY = /初[一二三四五六七八九十]|[二三]?十[一二三四五六七八九]?|廿[一二三四五六七八九]/;

function lunarDate(monthName: string, dayName: string): When | null {
  const month = { 正: 1, 冬: 11, 腊: 12 }[monthName] ?? numberOf(monthName);
  const day = numberOf(dayName.replace('初', ''));
  return month >= 1 && month <= 12 && day <= 30 ? lunar(month, day) : null;
}

function rulesFor([when, chinese, english]: Festival): Rule[] {
  const inChinese = [
    rule(pattern`${anyOf(chinese)}(?!${CHINESE_GOODS})(?=(那天|当天|那晚|当晚)?)`, (thatDay) => ({
      ...when,
      isOccasion: !thatDay,
    })),
    rule(pattern`${anyOf(chinese)}(?:假期|期间|小?长假|前后|那几天|那周)`, () => VAGUE),
  ];
  if (!english) return inChinese;
  const name = pattern`${anyOf(english)}\b(?!(?:\x20day|\x20eve)?~${ENGLISH_GOODS})`;
  return [
    ...inChinese,
    rule(
      pattern`(?<=\b(?:on|since|before|after)\x20(?:the\x20)?)${name} | (?<!\ban?\x20)\b${name}(?:(?<=\x20day|\x20eve|good\x20friday|easter\x20(?:sun|mon)day)|(?=\x20(?:dinner|lunch|brunch|morning|night)\b))`,
      () => when,
    ),
    rule(pattern`\blast\x20${name}`, () => previous(when)),
    rule(pattern`(?<=\b(?:over|around|during|at)\x20(?:the\x20)?)${name}`, () => loosely(when)),
    weakRule(pattern`\b${name}`, () => when),
  ];
}

const otherRules = perVocabulary((words): Rule[] => [
  rule(pattern`(?:农历|阴历)?([正冬腊])月(${LUNAR_DAY})`, lunarDate),
  rule(pattern`(?:农历|阴历)([一二三四五六七八九十]{1,2})月(${LUNAR_DAY})[日号]?`, lunarDate),
  rule(/([一二三四五六七八九十]{1,2})月(初[一二三四五六七八九十])(?![共起直])/, lunarDate),
  // Alone, 初一 is also a year at school.
  weakRule(/(初[一二三四五六七八九十])/, (day) => lunarDate('正', day)),
  rule(/大年(初[一二三四五六七八九十])/, (day) => lunarDate('正', day)),
  rule(/(?:农历|阴历)[\d一二三四五六七八九十闰]{1,3}月(?:\d{1,2}[日号])?|[正腊]月/, () => VAGUE),
  // These last several days, which differ from year to year.
  rule(
    pattern`(?:春节|过年|国庆|(?<![十百千\d]|${words('commonUnits')})五一(?![\d十百千广路个斤杯瓶份张]))(?!${CHINESE_GOODS})|十一(?:假期|长假|期间)|[寒暑]假(?!班)`,
    () => VAGUE,
  ),
]);

const ANY_NAME = anyOf(FESTIVALS.flatMap(([, ...names]) => names).join(' '));
const NAME_RULES = FESTIVALS.flatMap(rulesFor);

/** The festivals' names need hundreds of rules, so these are tried only on a text that holds one of the names. */
export const festivalRulesFor = (text: string, vocabulary: Vocabulary | undefined): Rule[] =>
  ANY_NAME.test(text) ? [...NAME_RULES, ...otherRules(vocabulary)] : otherRules(vocabulary);
