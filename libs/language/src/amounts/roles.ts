import { anyOf, pattern } from '../text/pattern.js';

/**
 * - `money`: written with a currency.
 * - `bare`: nothing says what it counts, so it may be money.
 * - `count`: how many were bought.
 * - `label`: a size, model, clock time, percentage or the like.
 */
export type Role = 'money' | 'bare' | 'count' | 'label';

interface Surroundings {
  numeral: string;
  value: number;
  /** It has a currency's sign or word. */
  marked: boolean;
  before: string;
  after: string;
}

// A measure word is also the first character of many nouns, as 包 is of 包子.
const CHINESE_COUNTER = pattern`^~多?${anyOf(`个 杯(?!子) 瓶 份 张 件 包(?![子邮]) 盒 箱 袋 只 支(?![付出]) 条 双 本 台 部 辆 把 根 颗 粒 片 串 碗 盘 罐 桶 听 套(?!餐) 顿 次
  趟 晚(?![饭餐上]) 位 人(?![民均]) 斤 公斤 千克 升 节 卷 提 板 束 朵 盆 笼 扎 打(?![车的印球]|.{0,3}折) 场 间 副 对 枚 册 块 小时 笔 单 样 家(?![具电政]) 顶 管 贴 餐(?![费饮厅])`)}`;
const CHINESE_MEASURE = pattern`^~多?${anyOf(`号 路(?!费) 楼 层 室 栋 岁 年(?![费终货卡]) 月(?![饼卡票租供]) 天(?![然猫]) 日(?![用常]) 周(?!黑) 季 期 点(?![了心外]) 分(?![红期成给了]|[\\d一二两三四五六七八九十]{1,3}[期个]) 秒 度 折 成(?!交) 倍 克 两 吨 毫[升克米] 厘米 米(?![饭线粉])
  公里 千米 里 英?寸 尺 码 平 瓦 步 页 章 集 名 级 班 届 代(?![驾购]) 款 版 型 寸 座 站 环 线 星 核 抽 圈 组 题 关 门(?![票诊]) 口(?![红罩]) 段 遍 首 道 大?卡`)}`;
const ENGLISH_MEASURE = pattern`^(?:~[%°"]|[\x20-]?${anyOf(`percent am pm a\\.m p\\.m o'clock st nd rd th kg kgs g mg lbs? oz ml l km kms mi m cm mm ft gb tb mb mah hz v inch(?:es)? foot feet
  miles? meters? metres? kilometers? kilometres? minutes? mins? seconds? years? yrs? degrees? steps? calories points? stars? pack piece pc
  pro max ultra mini laps? goals? pages? reps?`)}\b)`;
const ENGLISH_COUNTER = pattern`^(?:~[x×*]~[$£€¥]?\d|x\b|\x20(?:${anyOf(`dozen people kids children of_(?:us|them) pairs? cups? bottles? bags? box(?:es)? nights? hours? hrs? days? weeks? months?
  kilos? pounds_of litres? liters? gallons?`)}|(?:(?!${anyOf('for on at in to from and of as was is with the a my plus total each per')}\b)[a-z]{2,15}\x20){0,2}
  (?!${anyOf('was is as has his this its us plus yes thanks perhaps includes towards less bus gas pass fitness business express')}\b)[a-z]{2,15}s)\b)`;

const MODEL_BEFORE = pattern`(?:\b${anyOf(`iphone ipad pixel galaxy mate nova reno xbox playstation ps switch rtx gtx windows office watch series airpods
  note surface fifa gta model`)}|${anyOf('小米 红米 华为 荣耀 苹果 一加 魅族')})~$`;
/** No phone costs less than 100, so after its name such a number is its model, even with no price to come. */
const PHONE_BEFORE = pattern`(?:\b${anyOf('iphone ipad pixel galaxy mate reno playstation ps')}(?:\x20(?:air|pro|mini))?|(?:[台部]|换了?个)新?${anyOf('小米 红米 华为 荣耀 苹果 一加 魅族')})~$`;
const LABEL_BEFORE = pattern`(?:\b${anyOf(`size room route line gate terminal platform flight floor level chapter page grade number apt apartment unit aged? seat
  table season episode volume vol highway spf`)}\x20|第|[a-z]-|\d[:/])$`;
/** What is sold for a model or a route, and follows its number: "bus 42 fare". */
const ACCESSORY = pattern`^~(?:${anyOf('fare (?:train|bus)(?!_[a-z]{3,8}s\\b) case cover charger refill cartridge screen_protector')}\b|${anyOf('手机壳 保护[壳套膜] 贴膜 钢化膜 墨盒 滤芯')})`;
/** What a numeral in characters follows when it is an amount, and what it precedes. */
const AMOUNT_LEAD = /(?:[花付了共计是为成到费价账给]|收入|支出|工资|[\s:])$/;
const AMOUNT_END = /^(?:$|[^一-鿿]|的|整|吧|左右|多)/;

/** Null for what is no number at all, such as the 一 of 一共 and the "one" of "that one". */
export function roleOf({ numeral, value, marked, before, after }: Surroundings): Role | null {
  const inCharacters = /^[^\d.a-z]/.test(numeral);
  if (marked) {
    if (!/块$/.test(numeral)) return 'money';
    // 两块蛋糕 are pieces, and 一块 is also "together".
    if (numeral === '一块' && /^[儿去吃玩看买]/.test(after)) return null;
    return value < 10 &&
      /(?:^|[了买吃来要，,。;\s□])$/.test(before) &&
      /^(?![的钱买花一吧呢啊了给坐打])[一-鿿][^，,。;]{0,10}[\d十百]/.test(after)
      ? 'count'
      : 'money';
  }
  if (PHONE_BEFORE.test(before) && Number.isInteger(value) && value < 100) return 'label';
  if (/[a-z]$/.test(before) && /^\d/.test(numeral))
    return isPriceAfterWord(before, after, value) ? 'bare' : labelOrCount(before);
  if (LABEL_BEFORE.test(before) || /^[:/]\d/.test(after)) return 'label';
  if (/\b(?:at|by|until) $/.test(before) && isHour(value, after)) return 'label';
  if (ACCESSORY.test(after) && /^\d+$/.test(numeral) && isModelNumber(value, after)) return 'label';
  if (/(?:收入|支出):? ?$/.test(before) && /^ /.test(after)) return 'bare';
  if (/\b(?:bus|train|tram) $/.test(before) && /^ (?:to|from|home)\b/.test(after) && isModelNumber(value, after))
    return 'label';
  if (CHINESE_COUNTER.test(after) && !isPriceThenWord(after, value) && mayCount(value, after)) return 'count';
  if (ENGLISH_MEASURE.test(after) || (CHINESE_MEASURE.test(after) && !isPriceThenWord(after, value))) return 'label';
  if (/^[a-wyz]/.test(after)) return 'label';
  if (/\b(?:for|of) $/.test(before) && isHeadCount(value, after)) return 'count';
  if (/[×*] ?$|\bx ?$/.test(before) && Number.isInteger(value) && !/\d ?[x×*] ?$/.test(before)) return 'count';
  if (inCharacters) return isSpokenAmount(numeral, before, after) ? 'bare' : null;
  if (Number.isInteger(value) && value <= 50 && ENGLISH_COUNTER.test(after)) return 'count';
  if (numeral === 'one') return /^ [a-z]/.test(after) ? 'count' : null;
  if (MODEL_BEFORE.test(before) && isModelNumber(value, after)) return 'label';
  return 'bare';
}

/** Few things are bought by the hundred, so in 3200本金 and 1200提到 the measure word begins another word. */
const mayCount = (value: number, after: string): boolean =>
  value < 100 || /^ ?多?[个张人份件斤只片颗粒公千小]/.test(after);

const isHour = (value: number, after: string): boolean =>
  Number.isInteger(value) && value <= 12 && !/^ (?:each|apiece|per|an?)\b/.test(after);

/** "Dinner for 4 came to 132". */
const isHeadCount = (value: number, after: string): boolean =>
  Number.isInteger(value) && value <= 12 && /^,? (?:(?:at [a-z' ]{1,20} )?(?:came to|was|cost) )?[$£€¥]?\d/.test(after);

const labelOrCount = (before: string): Role => (/(?<![a-z])x$/.test(before) ? 'count' : 'label');

/** "KFC35" is a price, and "S24" or "iPhone15" a model. */
const isPriceAfterWord = (before: string, after: string, value: number): boolean =>
  /[a-z]{3}$/.test(before) &&
  !(MODEL_BEFORE.test(before) && isModelNumber(value, after)) &&
  /^(?:$|[，,。;\s])/.test(after);

/** In "午饭35 包子5" the space ends the price, so 包 starts the next word. */
const isPriceThenWord = (after: string, value: number): boolean => /^ [一-鿿]{2,8} ?\d/.test(after) && value > 12;

/** A small number after a product line is its model when the price is still to come. "苹果15" alone is fruit. */
const isModelNumber = (value: number, after: string): boolean =>
  Number.isInteger(value) &&
  (/^[^，,。;\n]{0,24}[\d千百]|^ ?[a-z一-鿿][^，,。;\n]{0,16}[，,] ?(?:花了|paid )?[$£€¥]?\d/.test(after) ||
    (value < 100 && /^[，,] ?(?:花了|paid )?[$£€¥]?\d/.test(after)));

function isSpokenAmount(numeral: string, before: string, after: string): boolean {
  if (/[十百千万拾佰仟点]/.test(numeral) && numeral.length > 1) return true;
  return AMOUNT_END.test(after) && numeral !== '一' && (numeral === '十' || AMOUNT_LEAD.test(before));
}
