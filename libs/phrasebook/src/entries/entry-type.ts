import { anyOf, pattern } from '#grounding';

export type EntryType = 'expense' | 'income' | 'refund' | 'transfer';

const ACCOUNT = anyOf(
  '支付宝 微信 余额宝 零钱通? 银行卡? 储蓄卡 信用卡 [招工建农中交]行 账户 定期 活期 卡[里上] 花呗 白条',
);
const ENGLISH_ACCOUNT = anyOf('savings checking current_account account paypal wallet credit_card brokerage');

/** Tried in order. Null is for words that do not say which way the money went. */
const SIGNS: [EntryType | null, RegExp][] = [
  [
    'expense',
    pattern`手续费 | 退[票货][运邮]?费(?![险退]) | [收扣罚]了?我 | (?:^|[我，,\s])给(?!我)[^，,□]{1,4}(?:发|退款|奖励)(?!.{0,8}[赚挣收])
      | \b(?:charged|cost|fined)\x20me\b | (?:transfer|atm|withdrawal|return)\x20fee | \bincome\x20tax(?:es)?\x20□`,
  ],
  [null, /\brefunded (?:an?|the|my) (?:customer|client|buyer|tenant)/],
  ['income', /退税|退休金|\btax (?:refund|return|rebate)/],
  ['refund', /退[款货票回费了给还]|\brefund|\breturned\b|\bmoney back\b/],
  [
    'transfer',
    pattern`(?:[转存][^，,给]{0,12}[到入进至]|转)${ACCOUNT} | 还了?~(?:信用卡|花呗|白条) | (?:信用卡|花呗|白条)还 | 提现 | 取现 | 取了?~(?:现金|钱)
      | \b(?:transfer(?:red)?|moved?|put|deposited)\b.{0,40}\b(?:to|into|in)\x20(?:my\x20|the\x20)?${ENGLISH_ACCOUNT} | \bwithdr[ae]w | \bpaid\x20(?:off\x20)?(?:my\x20|the\x20)?credit\x20card`,
  ],
  [
    null,
    /借|押金|垫|存了|取了|收到.{0,4}(?:账单|罚单|快递|包裹|货(?!款)|短信|通知)|\b(?:lent|loaned|borrowed|deposited|invested|saved)\b|\b(?:received|got) .{0,20}\b(?:bill|invoice|quote|package|parcel)\b/,
  ],
  [
    'income',
    pattern`收到 | 收入(?!证明) | 进账 | 到账 | [赚挣]了? | (?<![外买小专])卖(?:[了掉出给]|.{1,8}(?:得|了□))|卖(?:废品|二手|闲置|旧) | 收[了款] | 收.{0,2}(?:租|红包) | (?:[抢领][了到]|中了)~(?:□|[^，,□]{0,6}(?:红包|钱|金|奖|彩票)) | 中奖 | 赢了 | 报销(?!单)
      | [给还转发付]了?给?我(?=的(?:红包|钱|生活费|零花|压岁|□)|[了发转打包，,□\s]|$|[一两]?[个笔]|红包|钱) | (?:公司|单位|老板|学校|厂里|部门|领导|工会|政府|社区)[^，,。□]{0,4}(?:发|奖|补) | (?:闲鱼|转转|二手).{0,3}出[了掉] | 出[了掉].{0,3}(?:旧|二手|闲置) | [转发打]来 | [欠借]我的.{0,6}还了 | 收款 | 入账□ | (?:[妈爸爷奶姥婆公舅姨叔姑]|老板|公司)(?:[给发]的|给了?□) | (?:^|\s)\+~$
      | \b(?:${anyOf('received earned sold(?![-\\x20]out) won income reimbursed reimbursement came_in got_paid was_paid been_paid inherited')}
        | (?:paid|sent|gave|transferred|venmoed|tipped|repaid|wired)\x20me | (?:made|found(?:\x20an?)?)(?=\x20□) | (?:gig|job|shift)\x20paid | selling | (?:client|customer|tenant|employer)\x20paid | paid\x20my\x20invoice | (?:got|collected)\x20(?:an?\x20)?□(?:\x20[a-z]{2,12}){0,2}\x20(?:from|back) | got\x20□\x20(?:for|in|as) | in\x20tips)\b`,
  ],
];

const EARNINGS = pattern`${anyOf('工资 薪水 薪资 发薪 奖金 年终奖 奖学金 绩效 提成 稿费 收益 利息 分红 股息 补贴 津贴 补助 返现 兼职 外快 副业 加班费 养老金 佣金 助学金 奖励 返利 返佣 营业额 利润 盈利 回款 报酬 酬劳 稿酬 薪酬 版税 理赔 失业金 过节费 高温费 分成')}
  | \b${anyOf('salary paycheck paycheque payday wages? bonus dividends? interest cash_?back commission royalt(?:y|ies) pension stipend freelance payout winnings rebate prize award scholarship profit revenue earnings inheritance direct_deposit overtime')}\b`;
const PAYING = /[付交买花扣]|给.{1,6}发|还了|贷|\b(?:paid|spent|bought|charged?|loan|mortgage|card)\b/;
/** After a word of earnings, these name what was really paid: 工资卡年费, "pension contribution". */
const COST = /(?:费|税|支出) ?□|\b(?:fees?|tax|contribution|subscription|premium) □/;
/** Whose wages the user may be paying. */
const STAFF = /保姆|阿姨|员工|工人|\b(?:nanny|babysitter|cleaner|staff)\b/;
/** The user's own paying, which contradicts a sign of money coming in: 手机收到了，付了200. */
const OWN_PAYING = /(?:^|[，,] ?|\b(?:i|and) )(?:paid|spent) □|(?<![退赔垫])[付花]了[^，,我□]{0,4}□/;
/** Given or got, as the case may be. */
const EITHER_WAY = pattern`${anyOf('到手 领[了到] 中了 抢[了到](?!.{0,6}票) 发[了的]□ 红包 转账 压岁钱 生活费 零花钱 礼金 彩礼 赔 货款 结算 结款 工钱 劳务 课时费 公积金 打赏 提取 汇款 打款 酬 薪 奖 补[偿发]')} | □\x20from\b
  | \b${anyOf('transfer allowance pocket_money tips deposit credit(?!_card) settlement compensation gig invoice sales? (?:gift|money|payment|cash|rent|check|cheque)(?:_□)?_from')}\b`;
const GIVING =
  /发.{0,12}红包|红包.{0,4}发|(?<!红)包|[给随送付交买]|原价|标价|\b(?:gave|sent|paid|spent|bought|ordered|for)\b/;

/** Which way the money went, from the folded words around an amount, which itself is written as □. */
export function typeOf(words: string): EntryType | null {
  const sign = SIGNS.find(([, expression]) => expression.test(words) || expression.test(words.split('□')[0] ?? ''));
  if (sign) return (sign[0] === 'income' || sign[0] === 'refund') && OWN_PAYING.test(words) ? null : sign[0];
  const earnings = EARNINGS.exec(words);
  if (earnings) {
    const [before, after] = [words.slice(0, earnings.index), words.slice(earnings.index + earnings[0].length)];
    if (PAYING.test(before) || COST.test(after)) return 'expense';
    return STAFF.test(before) || /[买花扣交]|\b(?:spent|bought|charged?)\b/.test(words) ? null : 'income';
  }
  return EITHER_WAY.test(words) && !GIVING.test(words) ? null : 'expense';
}
