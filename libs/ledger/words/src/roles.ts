import type { RoleRule } from '#contracts';
import { anyOf, pattern } from '#language';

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

/** A rule as it is written here, with regular expressions in place of their sources. */
type Rule = Omit<RoleRule, 'numeral' | 'before' | 'after'> & { numeral?: RegExp; before?: RegExp[]; after?: RegExp[] };

const IN_FIGURES = /^\d/;
const IN_CHARACTERS = /^[^\d.a-z]/;
const CHINESE_SCALE = /[十百千万拾佰仟点]/;
const PRICE_NEXT = /^[，,] ?(?:花了|paid )?[$£€¥]?\d/;
const PRICE_LATER = /^[^，,。;\n]{0,24}[\d千百]|^ ?[a-z一-鿿][^，,。;\n]{0,16}[，,] ?(?:花了|paid )?[$£€¥]?\d/;
/** In "午饭35 包子5" the space ends the price, so 包 starts the next word. */
const NO_NEXT_ITEM = /^(?! [一-鿿]{2,8} ?\d)/;
/** Few things are bought by the hundred, so in 3200本金 and 1200提到 the measure word begins another word. */
const BOUGHT_BY_THE_HUNDRED = /^ ?多?[个张人份件斤只片颗粒公千小]/;

/** A small number after a product line is its model when the price is still to come. "苹果15" alone is fruit. */
const modelNumber = ({ after = [], ...rule }: Omit<Rule, 'role'>): Rule[] => [
  { ...rule, role: 'label', isWhole: true, after: [...after, PRICE_LATER] },
  { ...rule, role: 'label', isWhole: true, below: 100, after: [...after, PRICE_NEXT] },
];

const RULES: Rule[] = [
  // 一块 is also "together", and 两块蛋糕 are pieces.
  { role: null, hasUnit: true, numeral: /^一块$/, after: [/^[儿去吃玩看买]/] },
  {
    ...{ role: 'count', hasUnit: true, numeral: /块$/, below: 10 },
    before: [/(?:^|[了买吃来要，,。;\s□])$/],
    after: [/^(?![的钱买花一吧呢啊了给坐打])[一-鿿][^，,。;]{0,10}[\d十百]/],
  },

  { role: 'label', before: [PHONE_BEFORE], isWhole: true, below: 100 },
  // Straight after letters, "x2" is a count, "KFC35" a price, and "S24" or "iPhone15" a model.
  { role: 'count', numeral: IN_FIGURES, before: [/(?<![a-z])x$/] },
  ...modelNumber({ numeral: IN_FIGURES, before: [/[a-z]$/, MODEL_BEFORE] }),
  { role: 'bare', numeral: IN_FIGURES, before: [/[a-z]{3}$/], after: [/^(?:$|[，,。;\s])/] },
  { role: 'label', numeral: IN_FIGURES, before: [/[a-z]$/] },

  { role: 'label', before: [LABEL_BEFORE] },
  // Clock times.
  { role: 'label', after: [/^[:/]\d/] },
  {
    role: 'label',
    isWhole: true,
    below: 13,
    before: [/\b(?:at|by|until) $/],
    after: [/^(?! (?:each|apiece|per|an?)\b)/],
  },
  ...modelNumber({ numeral: /^\d+$/, after: [ACCESSORY] }),
  { role: 'bare', before: [/(?:收入|支出):? ?$/], after: [/^ /] },
  ...modelNumber({ before: [/\b(?:bus|train|tram) $/], after: [/^ (?:to|from|home)\b/] }),

  { role: 'count', below: 13, after: [CHINESE_COUNTER] },
  { role: 'count', below: 100, after: [NO_NEXT_ITEM, CHINESE_COUNTER] },
  { role: 'count', after: [BOUGHT_BY_THE_HUNDRED, NO_NEXT_ITEM, CHINESE_COUNTER] },
  { role: 'label', after: [ENGLISH_MEASURE] },
  { role: 'label', below: 13, after: [CHINESE_MEASURE] },
  { role: 'label', after: [NO_NEXT_ITEM, CHINESE_MEASURE] },
  { role: 'label', after: [/^[a-wyz]/] },
  // "Dinner for 4 came to 132".
  {
    ...{ role: 'count', isWhole: true, below: 13, before: [/\b(?:for|of) $/] },
    after: [/^,? (?:(?:at [a-z' ]{1,20} )?(?:came to|was|cost) )?[$£€¥]?\d/],
  },
  { role: 'count', isWhole: true, before: [/[×*] ?$|\bx ?$/, /(?<!\d ?[x×*] ?)$/] },

  // A numeral in characters is an amount only if it is long, or stands where an amount would.
  { role: 'bare', numeral: pattern`${IN_CHARACTERS}(?=.)(?:(?<=${CHINESE_SCALE})|.*${CHINESE_SCALE})` },
  { role: 'bare', numeral: /^十$/, after: [AMOUNT_END] },
  { role: 'bare', numeral: pattern`^(?!一$)${IN_CHARACTERS}`, before: [AMOUNT_LEAD], after: [AMOUNT_END] },
  { role: null, numeral: IN_CHARACTERS },

  { role: 'count', isWhole: true, below: 51, after: [ENGLISH_COUNTER] },
  { role: 'count', numeral: /^one$/, after: [/^ [a-z]/] },
  { role: null, numeral: /^one$/ },
  ...modelNumber({ before: [MODEL_BEFORE] }),
];

const sourcesOf = (expressions: RegExp[] = []): string[] => expressions.map(({ source }) => source);

/** Tells prices from counts, sizes and model numbers. */
export const ROLES: RoleRule[] = RULES.map(({ numeral, before, after, ...rule }) => ({
  ...rule,
  ...(numeral && { numeral: numeral.source }),
  before: sourcesOf(before),
  after: sourcesOf(after),
}));
