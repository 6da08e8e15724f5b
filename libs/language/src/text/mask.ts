import type { Vocabulary, Words } from '#contracts';
import { perVocabulary } from '../vocabulary.js';
import { fold } from './fold.js';
import { anyOf, BLANK, everywhere, pattern } from './pattern.js';

const TITLE = /《[^《》]{1,60}》|[“「"][^“”「」"\d]{1,60}[”」"]/;
const ADDRESS =
  /(?:https?:\/\/|www\.)[!-~]+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{1,64}|\b[a-z]{2,30}\.(?:com|cn|net|org|io)\b/;
const FILE_NAME = /(?<![\w.-])[\w.-]{1,80}\.(?:csv|xlsx?|pdf|png|jpe?g|zip|txt)\b/;
const labelledNumber = (idLabels: Words): RegExp => pattern`
  (?: ${anyOf('订单号 单号 编号 尾号 卡号 账号 型号 房号 房间号 手机号 电话号码 号码 票号 流水号 工号 学号 验证码 取件码 密码 版本号?')} ~[:是为]?
    | \b(?:${anyOf('order ticket ref reference tracking account card phone serial')}|${idLabels}) ~(?:no\.?|number|id|ending(?:\x20in)?) ~(?:is|:)?
    | \b(?:version|ref|id|no\.) ~:?
    | \# ) ~[a-z]{0,8}-?\d[\w./-]{0,40}
  | (?<=订单|\border) ~:?~ \d{2,10}(?:[-/]\d{1,10}){1,5}`;
const PHONE_NUMBER = /(?<![\d.])(?:\d{10,}|\d{3,4}-\d{3,4}-\d{4}|0\d{2,3}-\d{7,8}|\(\d{3}\) ?\d{3}-\d{4})/;
const CODE = pattern`
  (?<![\w-]) (?: [a-z]{1,10}[-_/]?\d{4}[-_/]\d[\w/-]{0,40} | (?<!\.)\d{1,8}(?:(?:-\d{1,8}){3,4}|(?:\.\d{1,8}){3,4})(?![\d.-]) | (?=[a-f-]{0,35}\d)[\da-f-]{24,36}\b )`;

/** Brands and titles that look like a time or a number. */
const NAME = pattern`
  ${anyOf(`今日头条 今日说法 明日方舟 明日之子 明天会更好 昨日重现 五月天 五月花 十月稻田 十月结晶 七月与安生 周六福 星期六鞋
    周末画报 三只松鼠 一点点 1点点 七匹狼 六神 三星 三元牛奶 三顿半 五粮液 三文鱼 三明治 八宝粥 五花肉 十三香 二锅头
    百事 百度 百果园 万达 千层 四件套 三件套 58同城 12306 85度c 361度 999感冒灵 六个核桃 三九胃泰 一号店`)}
  | (?<![\d.-]) 7-(?:11|eleven) (?![\d月号日.-])
  | (?<![\d.]) 711(?=便利|买)
  | \b${anyOf(`usa_today psychology_today tgi_friday'?s? ruby_tuesday tuesday_morning_store forever_21
    thanks_a_million march_madness five_guys five_below half_foods capital_one one_medical formula_(?:1|one) motel_6 super_8 7_?up 24/7 3m wd-40`)}\b
  | (?<=\b${anyOf('with friend aunt sister colleague')}\x20)(?:april|may|june)\b(?!\x20\d{1,2}(?:st|nd|rd|th))`;

const ignoredBy = perVocabulary((words) =>
  everywhere(
    pattern`${TITLE}|${ADDRESS}|${FILE_NAME}|${labelledNumber(words('idLabels'))}|${PHONE_NUMBER}|${CODE}|${NAME}|${words('ignored')}`,
  ),
);

/** Capitals in the middle of a sentence make a title of a time: "tickets to The Day After Tomorrow". */
const CAPITALISED_TITLE =
  /(?<=[a-z] )(?:[A-Z][a-z]{1,15} ){1,4}(?:Today|Tomorrow|Tonight|Yesterday)\b|\b[A-Z][a-z]{2,5}day Night [A-Z][a-z]{2,15}/g;

const blank = (found: string): string => BLANK.repeat(found.length);

/** Folds a message, and blanks the parts in which nothing is a time or an amount. */
export const foldAndMask = (message: string, vocabulary: Vocabulary | undefined): string =>
  fold(message.replace(CAPITALISED_TITLE, blank)).replace(ignoredBy(vocabulary), blank);
