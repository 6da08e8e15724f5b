import { anyOf, pattern } from '#grounding';
import { findCategory } from '../categories.js';

/** The user asks for an entry in so many words. */
export const ASKS_TO_RECORD =
  /记[一个下上账]|补记|帮我记|记录一下|入账|(?:^|[,.:] |\b(?:please|you|to|and|also) )(?:log|record|add|note|put down|enter|track)\b/;

/** Words that say that money has changed hands. */
export const HAS_PAID = pattern`
  [花付买交缴充掏刷订卖发赚挣收给退转捐扣续随租修换办罚包抢领还][了掉] | [抢领]到 | 入手 | 花费 | 消费 | 支出 | 支付 | 实付 | 付款 | 到账 | 进账 | 到手 | 收到 | 收入 | 成交 | 已[交付] | [买交花付发]的
  | [买拿]下 | 充值 | 缴费 | 我[付出]了?□ | [给还转]我 | 中了 | 卖.{1,8}得了 | 卖给.{1,6}了 | [发交].{2}了~□ | [折券]后 | 得了□
  | \b${anyOf(`spent paid bought cost received earned sold charged came_(?:to|in|out_to) ordered booked tipped donated renewed refunded returned_(?:the|my|an?) reimbursed
    transferred withdrew set_me_back blew splurged shelled_out chipped_in topped_up filled_up`)}\b`;

/** These tell of money only beside a thing, a currency or a price: "got 92 on my exam" does not. */
const MAY_HAVE_PAID = pattern`\b${anyOf('got came grabbed picked_up gave sent moved won made dropped found_an?(?=_□_(?:on|in)_)')}\b`;

/** Things that are measured by a number which is no money. */
const NOT_MONEY = pattern`
  ${anyOf('体重 身高 体温 温度 气温 血压 血糖 心率 步数 分数 成绩 比分 排名 年龄 岁数 房间 座位 楼层 车牌 页码 积分 热量 电量 里程 人数 数量 库存 编码 邮编 尺码 排队 数字 答案 指数 速度 油耗')}[^，,花付]{0,4}□ | (?<!挂)号(?:是|为)?~□
  | \b${anyOf('weigh[ts]? height temperature scores? age steps pulse rank code pin answer test testing hello hi top table countdown')}\b.{0,12}□
  | \b${anyOf('alarm timer reminder reservation appointment meeting')}\x20for\x20□`;

/** "Moved to 3", "dropped by 5": the number is where something stands, whatever the verb. */
const NEW_LEVEL = /(?<!\b(?:came|comes|out|amounted|up|down))\x20(?:to|by|until|till)\x20□/;

const OWN_CHINESE_VERB = /[吃喝打加看剪理洗做坐点补住玩请取寄配报拿来用弄搞叫抓烫染拔存逛去得到囤添购称贴入烤炒]/;
/** What makes a Chinese clause a remark on a price: 这家店咖啡30, 推荐了一款399的面霜. */
const CHINESE_REMARK = pattern`
  [这那][家个件款台种里边双套辆儿](?!.{0,8}折后) | 居然 | 竟然 | 现在 | 以前 | 已经 | [才都就要能有值约剩超省满到]~□ | (?<![原标单总])价[格钱]?是?~□ | (?<![外小烧专])卖 | [你他她别没] | 不(?![对锈]) | 给我 | 我的.{1,6}是
  | □(?:起|以[上下内]|太|[很真好挺]) | (?<!${OWN_CHINESE_VERB})了(?!${OWN_CHINESE_VERB}) | 出来了 | 到了~□ | 在~□ | 是~□(?![，,\x20]{0,2}不是)`;
/** Signs that make a predicate of whatever word they stand in, between a thing and its price: 标着, 得, 起步, 均价. */
const CHINESE_PREDICATE = /[着得标写该应需将想值限均约涨降贵才就都只最可能像被比差够]|便宜/;
const CHINESE_MODIFIER = /□的/;

const OWN_ENGLISH_VERB = anyOf('had took ate went put used treated rented did hired');
/** What makes an English clause more than a thing and its price: "tickets start at 35", "the mechanic estimated 400". */
const ENGLISH_REMARK = pattern`
  ^there\b | \b(?:he|she|they|you|here|it's|that's|those|these|i'm|am|now|still|already|has|have|can|only|probably|be|been)\b
  | \b(?:i|we)\x20(?!(?:just\x20|also\x20)?${OWN_ENGLISH_VERB}\b|meant?\b)
  | \b(?:was|were)\x20(?!(?:about\x20|around\x20|only\x20|just\x20|like\x20|actually\x20|an?\x20[a-z\x20]{0,30})?□|an?\b) | \bthe\x20□
  | \b(?!${OWN_ENGLISH_VERB}\b)[a-z]{2,12}[^e]ed\x20(?:□|(?:the|a|an|my|to|at|by)\b)
  | (?<!\b(?:was|were))\x20(?:by|to|about|around|over|under|from|like|than|hits?|reach(?:es)?|runs?|says?|shows?|up|down(?!\x20from))\x20□(?<!down\x20from\x20□)
  | \bat\x20□(?!\x20(?:each|apiece|per|an?)\b) | \w(?<!\b(?:${OWN_ENGLISH_VERB}|plus|with|and))\x20an?\x20□
  | ^(?:the|my|our|this|that)\x20(?!.{0,40}\b(?:was|were|share|half|part)\b)[a-z'\x20]{1,40}□`;

const isRemark = (clause: string): boolean =>
  CHINESE_REMARK.test(clause) ||
  ENGLISH_REMARK.test(clause) ||
  CHINESE_PREDICATE.test(afterLastThing(clause.split('□')[0]!));

function afterLastThing(words: string): string {
  const word = findCategory(words, true)?.word;
  return word
    ? afterLastThing(words.slice(words.lastIndexOf(word) + word.length))
    : words.replace(/大约|人均|平均/, '');
}

const STANDS_ALONE = /^(?:一?共|总共|大概|about|around|\s)*□(?:左右|total|[\s.])*$/;
const PRICED = /\bfor □|(?:dropped|sent|gave)\b.{0,20}□ (?:on|for)\b/;

/** A bare note such as "周黑鸭 38" has none of these. */
const SENTENCE_WORD = /[我它是有在了很都吧啊呀哈好]|\b(?:i|it|we|had|my|me)\b/;

export interface Evidence {
  /** The folded words around the amount, which is itself written as □. */
  words: string;
  title: string;
  /** The title holds something that people pay for or earn. */
  knownThing: boolean;
  /** The amount is written with a currency. */
  marked: boolean;
  /** Another amount stands in the same clause. */
  crowded: boolean;
  /** The message asks for an entry in so many words. */
  asked: boolean;
}

/**
 * Whether the words tell of money that the user paid or got. No list of doubts is ever complete, so an entry must
 * also have one of two shapes: a sentence with a word of paying, or a note of a thing and its price.
 */
export function tellsOfPayment({ words, title, knownThing, marked, crowded, asked }: Evidence): boolean {
  const clauses = words.split(/[，,。;!]|\.\s/).map((part) => part.trim());
  const at = clauses.findIndex((part) => part.includes('□'));
  const clause = clauses[at] ?? words;
  if (!marked && (NOT_MONEY.test(clause) || NEW_LEVEL.test(clause))) return false;
  if (clauses.some((part) => part.includes('□') && HAS_PAID.test(part)) || (asked && !crowded)) return true;
  if (MAY_HAVE_PAID.test(clause)) return knownThing || marked || PRICED.test(clause);
  if (isRemark(clause)) return false;
  if (HAS_PAID.test(words)) return true;
  // An amount that stands alone belongs to the clause before it: 账单出来了，4300.
  const naming = STANDS_ALONE.test(clause) ? (clauses[at - 1] ?? '') : '';
  if (MAY_HAVE_PAID.test(naming)) return knownThing || marked;
  if (isRemark(naming)) return false;
  if (CHINESE_MODIFIER.test(clause) && !/(?:^|[吃喝点加打]了.{0,2})□的/.test(clause)) return false;
  if (knownThing || (marked && OWN_CHINESE_VERB.test(title))) return true;

  const isShort = title.split(' ').length <= 5 && (title.match(/[一-鿿]/g)?.length ?? 0) <= 12;
  const endsWithAmount = /^□ [一-鿿]{1,6}$|□(?:\P{L}*$| (?:for|on|at|in|total|each|a|per)\b)/u.test(clause);
  return isShort && /\p{L}/u.test(title) && !SENTENCE_WORD.test(title) && (marked || (endsWithAmount && !crowded));
}
