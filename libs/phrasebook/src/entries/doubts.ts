import { anyOf, pattern, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Saying } from '../replies/sayings.js';
import { ASKS_TO_RECORD, HAS_PAID } from './evidence.js';

const DECLINED = pattern`
  (?:别|不用|不要|不必|无需|不需要|先不|暂不|不)(?:再|给我|帮我)?(?:记(?!得)|入账|算(?![，,贵多])|录) | (?:别|不要|不用)把.{1,20}[记算] | 记过了 | 已经?记
  | \b(?:don'?t|do\x20not|no\x20need\x20to|never|not\x20to)\x20(?:bother\x20|need\x20to\x20)?(?:log|record|add|count|track|save|put|enter|include)
  | \balready\x20(?:logged|recorded|added|entered) | \b(?:ignore|never\x20?mind|skip\x20(?:it|th)|scratch\x20that|off\x20the\x20(?:books|record)|leave\x20(?:it|that)\x20o)`;

const QUESTION = pattern`
  \? | [吗么呢](?![子大]) (?<![那这要多]么) | 多少 | 是不是 | 是否 | 有没有 | 会不会 | 要不要 | 能不能 | 该不该 | 够不够 | 值不值 | 贵不贵 | 怎[么样] | 如何 | 为[啥何] | 哪[个里儿] | 等于 | 对[吧不]$ | 了没有?$
  | (?:^|[,.]\x20)(?:${anyOf('what how why where which who is are should shall does convert calculate')}|(?:did|do|have|can|could|was|were|when|am)\x20(?:i|you|we|it|that|the))\b`;
const POLITE =
  /^(?:(?:can|could|would|will) you (?:please )?(?:log|record|add|note|put)|(?:能不能|能|可以|可不可以)?(?:帮我|麻烦你?)记)|[，, ](?:好吗|行吗|可以吗|ok)\??$/;

const IMAGINED = pattern`
  ${anyOf('如果 要是 假如 假设 假使 万一 倘若 就算 即使 比如 例如 的话 梦见 梦到 做梦 希望 但愿 开玩笑 骗你 测试 举个例')}
  | \b${anyOf("if suppose supposing imagine assuming hypothetically would could might wish hope hoping dream(?:t|ed) kidding joking example let'?s_say i'd pretend")}\b`;

const PLANNED = pattern`
  ${anyOf(`打算 计划 准备 考虑 预计 估计要 将要 即将 快要 就要 还要 需要 可能 也许 或许 等会 待会 一会 回头 改天 到时 以后 下次 提醒 记得 别忘了?(?![了记]) 目标 攒 应付 待付 到期 看中 看上 种草 购物车 犹豫 纠结`)}
  | 想(?![起到]) | (?<![主重只])要(?:[买交花付还给去充发换订收存转\d]|[一两二三四五六七八九十]) | [得该会](?:[花交付还买发给]|到账) | 再买
  | \b${anyOf(`will won'?t going_to gonna about_to plan(?:ning|s)?_(?:to|on) thinking considering wants? wanna needs? have_to has_to must should intend expect(?:ing)?
    due remind upcoming later soon saving_(?:up|for) looking_(?:at|to|for) eyeing maybe tempted goal aim(?:ing)? waiting supposed_to may_(?:buy|spend|get) let'?s`)}\b | 'll\b
  | ^(?:buy|pay|spend|send|save)\b`;

const UNDONE = pattern`
  (?:没有?|未|不)(?:舍得|有|能|去|再|用|真的?)?(?:[买花付交给收发扣要卖还退]|到账|下单|成功|消费|支付|舍得) | 差点 | 差一点 | (?:本来|原本)(?!是?\d) | 险些 | 算了 | 取消 | 免费 | 免单 | 忍住 | [待应]还 | 出账 | 账单[出来到] | 失败 | 放弃 | 欠 | 不是(?![，, ]{0,2}是)
  | (?:n't|\bnot|\bnever)\b(?!\x20(?:bad|cheap|forget|too)) | \b${anyOf('almost nearly cancell?ed declined failed for_free was_free owes? owed unpaid pending skipped avoided resisted dodged waived walked_away passed_on decided_against didnt dont havent')}\b`;

const PRICE_TALK = pattern`
  ${anyOf(`涨到 涨了 涨价 降到 降了 降价 跌 答应 承诺 说好 售价 报价 要价 开价 定价 才卖 只卖 现在卖 居然卖 只要 起步价 余额(?!宝) 还剩 剩下? 还有(?=\\d{1,8}(?:块钱?|元)?$) 只有 额度 存款(?!利息) 价值 市值 年薪 月薪 时薪
    (?<![小解再])说(?![错明]) 告诉我 估 小时候 当年 那时 那会 从前 还是.{1,8}吧 菜单 价目 价签 牌子上 起送 最[低少] 至少 看到 看见 新闻 广告 汇率 平均 一般 通常 大约要 每个?月 每天 每年 每周 上限 以内 不超过 预算`)}
  | \b${anyOf(`menu (?<!half_|full_|sale_)prices? estimated?s? minimum maximum used_to back_then valued? bid retails? msrp list_price listed_(?:for|on) advertised starts?_(?:at|from) costs wanted found_an?(?!_.?\\d{1,3}_(?:on|in)_) spotted noticed turned_down sells? priced price_(?:is|of) on_sale balance left(?!_a) remaining worth quoted? asking offered saw heard says? said told apparently went_up
    limit usually normally average budget every_(?:day|week|month|year) (?:a|per)_(?:day|week|month|year) i_have i've_got we_have earns makes charges is are`)}\b`;

const PERSON =
  anyOf(`(?<!其|吉)他们? 她们? 别人 人家 有人 同事 朋友 同学 室友 老板 领导 邻居 闺蜜 老公 老婆 男朋?友 女朋?友 对象 爸爸? 妈妈? 哥哥? 姐姐? 弟弟? 妹妹? 爷爷 奶奶 外[公婆] 姥[姥爷] 婆婆 姑姑 儿子 女儿 公司 客户
  房东 [表堂][哥姐弟妹] 店员 服务员 医生 老师 司机 师傅 网友 博主 阿姨 叔叔 舅舅 小[王李张刘陈明红赵] 老[王李张刘陈赵]`);
const OTHERS_MONEY = pattern`
  (?<![和跟给请帮带陪替为与同送还在去到约看][^，,。;]{0,4})${PERSON}(?![^，,。;]{0,8}(?:[给还转发]了?我|报销|补贴|(?<![头理沙])发))(?!的)[^，,。;我]{0,8}?(?:说|花|买|付|给[^我，,]{1,4}[包发转]|给了(?![\d一二两三五])|推荐|请|涨|存|要|有|换了|充了|出的|掏|赚|挣|中了|工资|交了|卖了|收到|输了|亏了)
  | (?<![和跟给请帮带陪替为与同送][^，,。;]{0,4})${PERSON}的.{0,6}(?:工资|奖金|收入|花了|是)
  | \bon\x20(?:my|our|the)\x20(?:boss|friend|dad|mom|mum|parents|company|house|client)\b
  | ^(?:我的?)?(?:同[学事]|朋友|室友|邻居|闺蜜)(?![^，,。;]{0,14}(?:[我婚聚礼请借还给转]|生日|生孩子|满月|搬家|一起|红包|份子))
  | (?:请|替|帮)我(?:[吃喝看付买]|们) | 给我买 | 送我的? | \b(?:treated|bought|got)\x20(?:me|us)\b | \b(?:on|by)\x20(?:him|her|them|the\x20company)(?:$|[,.]) | \bpaid\x20(?:for\x20)?by\x20(?!card|cash|credit|debit|bank|cheque|check)`;
const ENGLISH_SUBJECT =
  /(?:^|[,.;] |\b(?:but|and) )((?:[a-z']{1,15} ){1,3}?)(?:spent|paid|bought|earned|won|sold|got|made|lost|dropped|covered|received|blew)\b(?! (?:me|us)\b)/g;
const OWN_SUBJECT =
  /\b(?:i|we|i've|we've|just|also|then|got|get|been|was|were|only|finally|and|gig|job|shift|client|customer|tenant|employer|today|yesterday|total|actually|ago|last|this|on|tonight|\w{3,6}day)\b/;

function isOthersMoney(text: string): boolean {
  if (OTHERS_MONEY.test(text)) return true;
  return [...text.matchAll(ENGLISH_SUBJECT)].some(
    ([, subject = '']) =>
      /\b(?:he|she|they|my (?:friend|wife|husband|brother|sister|mom|mum|dad|boss|roommate|colleague|coworker|neighbou?r)) (?!and)/.test(
        subject,
      ) || !(OWN_SUBJECT.test(subject) || findCategory(subject, false)),
  );
}

/** Phrases that hold a doubting word, but raise no doubt. */
const HARMLESS =
  /欠我的(?=.{0,8}还了)|还?没(?:有|来得及)?记|差点忘了?|没想到|不是[\d.]{1,10}[块元]?[，, ]{0,2}是|(?<=\d[块元]?[，, ]{0,2})不是[\d.]{1,10}|(?:almost|nearly) forgot|(?:didn't|haven't|not) (?:log|record)\w{0,2}|\b(?:total|share|half|part|that|which|here|it) is\b|(?:want|need|'d like) to (?:log|record|add)|[想要]记|记得记|\bnot [$£€¥]?[\d.]{1,10}/g;

/** Why a message with an amount in it should not be recorded, if there is any reason. */
export function doubtAbout(reading: Reading): Saying | null {
  if (DECLINED.test(reading.text)) return 'notRecorded';
  const polite = POLITE.test(reading.text);
  const text = reading.text.replace(HARMLESS, ' ').replace(POLITE, ' ').trim();
  if (!polite && QUESTION.test(text)) return 'question';
  const ahead = reading.times.some(({ readings }) => (readings[0]?.start ?? '') > reading.today);
  if (IMAGINED.test(text) || PLANNED.test(text) || (ahead && !HAS_PAID.test(text) && !ASKS_TO_RECORD.test(text)))
    return 'notYet';
  if (UNDONE.test(text)) return 'unsure';
  if (ASKS_TO_RECORD.test(text) || polite) return null;
  return PRICE_TALK.test(text) || isOthersMoney(text) ? 'unsure' : null;
}
