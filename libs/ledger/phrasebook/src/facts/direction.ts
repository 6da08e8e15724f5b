import { anyOf } from '#language';
import type { ItemType } from '#ledger/api';
import { words } from '../grammar/phrase.js';
import { SOMEONE } from '../grammar/vocabulary.js';

/** Tried in order. Null is for words that do not say which way the money went. */
const SIGNS: [ItemType | null, RegExp][] = [
  [
    'expense',
    words`手续费|退[票货][运邮]?费(?![险退])|[收扣罚]了?我|^我?给(?!我)[^¤]{1,4}(?:发|退款|奖励)(?!.{0,8}[赚挣收])|发出去
      |\b(?:charged|cost|fined) me\b|(?:transfer|atm|withdrawal|return) fee|\bincome tax(?:es)? ¤`,
  ],
  [null, /\brefunded (?:an?|the|my) (?:customer|client|buyer|tenant)/],
  ['income', /退税|个税退|退休金|\btax (?:refund|return|rebate)/],
  ['refund', /退[款货票回费了给还¤]|退差价|\brefund|\breturned\b|\bmoney back\b/],
  [
    null,
    words`借|押金|垫|(?<!已)报销$|[存取]了?¤|[转存提][到入进出]|还(?:了|款)?¤$(?<!贷.{0,4})|收到.{0,4}(?:账单|罚单|快递|包裹|货(?!款)|短信|通知)
      |\b(?:lent|loaned|borrowed|deposited|invested|saved|moved|withdrew)\b|\b(?:received|got) .{0,20}\b(?:bill|invoice|quote|package|parcel)\b`,
  ],
  [
    'income',
    words`${anyOf('收到 收入(?!证明) 进账 到账 [赚挣] (?<![^我，])收(?:了|.{0,2}(?:租|红包)) 收款(?![方人码]) 中奖 赢了 报销(?!单) [转发打]来 入账¤ ^\\+¤')}
      |^我?卖|(?<![外买小专])卖(?:[了掉出给]|.{1,8}(?:得|了¤)|废品|二手|闲置|旧)|(?:闲鱼|转转|二手).{0,3}出[了掉]
      |(?:[抢领][了到]|中了)(?:¤|[^¤]{0,6}(?:红包|钱|金|奖|彩票))|[给还转发付]了?给?我(?=的(?:红包|钱|生活费|零花|压岁|¤)|[了发转打包¤]|$|[一两]?[个笔]|红包|钱)
      |(?:公司|单位|老板|学校|部门|领导|工会|政府|社区)[^¤]{0,4}[发奖补]|(?<![给和跟帮替].{0,3})${SOMEONE}(?:[给发]的|给了?¤)
      |\b(?:${anyOf('received earned sold(?![-_]out) selling won income reimbursed reimbursement (?:came|brought)_in (?:got|was|been)_paid inherited in_tips')}
        |(?:paid|sent|gave|transferred|venmoed|tipped|wired) me|(?:made|found(?: an?)?)(?= ¤)|(?:gig|job|shift|client|customer|tenant|employer) paid
        |(?:got|collected) (?:an? )?¤(?: [a-z]{2,12}){0,2} (?:from|back)|got ¤ (?:for|in|as))\b`,
  ],
];

export const EARNINGS = words`${anyOf(`工资 [应实]发 ^税[前后](?:到手)?(?=¤) 薪水 薪资 发薪 奖金 年终奖 奖学金 绩效 提成 稿[费酬] 收益 [利结]息 分红 股息 补[贴助] 津贴 返[现利佣] 兼职 外快 副业 加班费 养老金 佣金 助学金
  奖励 营业额 利润 盈利 回款 [报薪]酬 酬劳 版税 理赔 失业金 过节费 高温费 分成`)}
  |\b${anyOf(`salary paycheck paycheque payday wages? bonus dividends? interest cash_?back commission royalt(?:y|ies) pension stipend freelance
  payout winnings rebate prize award scholarship profit revenue earnings inheritance direct_deposit overtime`)}\b`;
const PAYING = /[付交买花扣]|给.{1,6}发|还了|贷|\b(?:paid|spent|bought|charged?|loan|mortgage|card)\b/;
/** After a word of earnings, these name what was really paid: 工资卡年费, "pension contribution". */
const COST = /(?:费|税|支出)¤|\b(?:fees?|tax|contribution|subscription|premium) ¤/;
/** People whose wages the user may be paying, so that a word for wages need not mean income. */
const STAFF = /保姆|阿姨|员工|工人|\b(?:nanny|babysitter|cleaner|staff)\b/;
/** The user's own paying, which contradicts a sign of money coming in: 手机收到了，付了200. */
const OWN_PAYING = /(?:^|\b(?:i|and) )(?:paid|spent) ¤|(?<![退赔垫])[付花]了[^我¤]{0,4}¤/;
/** Words that fit both spending and income. */
const EITHER_WAY = words`${anyOf('到手 收(?:了|.{0,2}租) 领[了到] 中了 抢[了到](?!.{0,6}票) 发[了的]¤ 红包 转账 压岁钱 生活费 零花钱 礼金 彩礼 赔 货款 结[算款] 工钱 劳务 课时费 公积金 打赏 提取 [汇打]款 酬 薪 奖 补[偿发]')}
  |¤ from\b|\b${anyOf('transfer allowance pocket_money tips deposit credit settlement compensation gig invoice sales? (?:gift|money|payment|rent|check|cheque)(?:_¤)?_from')}\b`;
const GIVING =
  /发.{0,12}红包|红包.{0,4}发|(?<!红)包|[给随送付交买]|原价|标价|\b(?:gave|sent|paid|spent|bought|ordered|for|of)\b/;

/** Which way the money went, from a phrase's text. */
export function typeOf(text: string): ItemType | null {
  const sign = SIGNS.find(([, expression]) => expression.test(text));
  if (sign) return (sign[0] === 'income' || sign[0] === 'refund') && OWN_PAYING.test(text) ? null : sign[0];
  const earnings = EARNINGS.exec(text);
  if (earnings) {
    const [before, after] = [text.slice(0, earnings.index), text.slice(earnings.index + earnings[0].length)];
    if (PAYING.test(before) || COST.test(after)) return 'expense';
    return STAFF.test(before) || /[买花扣交]|\b(?:spent|bought|charged?)\b/.test(text) ? null : 'income';
  }
  return EITHER_WAY.test(text) && !GIVING.test(text) ? null : 'expense';
}
