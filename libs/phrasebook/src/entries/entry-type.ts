import { anyOf, pattern } from '#grounding';

export type EntryType = 'expense' | 'income' | 'refund' | 'transfer';

const ACCOUNT = anyOf(
  '支付宝 微信 余额宝 零钱通? 银行卡? 储蓄卡 信用卡 [招工建农中交]行 账户 定期 活期 卡[里上] 花呗 白条',
);
const ENGLISH_ACCOUNT = anyOf('savings checking current_account account paypal wallet credit_card brokerage');

/** Tried in order. Null is for words that do not say which way the money went. */
const SIGNS: [EntryType | null, RegExp][] = [
  ['expense', /手续费|退票费|[收扣罚]了?我|\b(?:charged|cost|fined) me\b|(?:transfer|atm|withdrawal|return) fee/],
  ['income', /退税|退休金|\btax (?:refund|return|rebate)/],
  ['refund', /退[款货票回费了给还]|\brefund|\breturned\b|\bmoney back\b/],
  [
    'transfer',
    pattern`(?:[转存][^，,给]{0,12}[到入进至]|转)${ACCOUNT} | 还了?~(?:信用卡|花呗|白条) | (?:信用卡|花呗|白条)还 | 提现 | 取现 | 取了?~(?:现金|钱)
      | \b(?:transfer(?:red)?|moved?|put|deposited)\b.{0,40}\b(?:to|into|in)\x20(?:my\x20|the\x20)?${ENGLISH_ACCOUNT} | \bwithdr[ae]w | \bpaid\x20(?:off\x20)?(?:my\x20|the\x20)?credit\x20card`,
  ],
  [
    null,
    /借|押金|垫|存了|取了|收到.{0,4}(?:账单|罚单|快递|短信|通知)|\b(?:lent|loaned|borrowed|deposited|invested|saved)\b|\b(?:received|got) .{0,20}\b(?:bill|invoice|quote)\b/,
  ],
  [
    'income',
    pattern`收到 | 收入 | 进账 | 到账 | [赚挣]了? | (?<![外买小专])卖(?:[了掉出给]|.{1,8}(?:得|了□))|卖(?:废品|二手|闲置|旧) | 收[了款] | 收.{0,2}(?:租|红包) | [抢领][了到] | 中[了奖] | 赢了 | 报销
      | [给还转发付]了?给?我(?=的(?:红包|钱|生活费|零花|压岁|□)|[了发转打包，,□\s]|$|[一两]?[个笔]|红包|钱) | [转发打]来 | (?:[妈爸爷奶姥婆公舅姨叔姑]|老板|公司)(?:[给发]的|给了?□) | (?:^|\s)\+~$
      | \b(?:${anyOf('received earned sold won income reimbursed reimbursement came_in got_paid was_paid been_paid inherited')}
        | (?:paid|sent|gave|transferred|venmoed|tipped|repaid|wired)\x20me | (?:made|found)(?=\x20□) | selling | (?:got|collected)\x20(?:an?\x20)?□(?:\x20[a-z]{2,12}){0,2}\x20(?:from|back) | got\x20□\x20(?:for|in|as) | in\x20tips)\b`,
  ],
];

const EARNINGS = pattern`${anyOf('工资 薪水 薪资 发薪 奖金 年终奖 奖学金 绩效 提成 稿费 收益 利息 分红 股息 补贴 津贴 补助 返现 兼职 外快 副业 加班费 养老金 佣金')}
  | \b${anyOf('salary paycheck paycheque payday wages? bonus dividends? interest cash_?back commission royalt(?:y|ies) pension stipend freelance payout winnings')}\b`;
const PAYING = /[付交买花扣]|给.{1,6}发|还了|贷|\b(?:paid|spent|bought|charged?|loan|card)\b/;
/** Given or got, as the case may be. */
const EITHER_WAY =
  /红包|转账|压岁钱|生活费|零花钱|\b(?:transfer|allowance|pocket money|tips|(?:gift|money|payment|cash|rent)(?: □)? from)\b|□ from\b/;
const GIVING = /[发给包随送付交]|\b(?:gave|sent|paid|spent|bought|ordered|for)\b/;

/** Which way the money went, from the folded words around an amount, which itself is written as □. */
export function typeOf(words: string): EntryType | null {
  const sign = SIGNS.find(([, expression]) => expression.test(words) || expression.test(words.split('□')[0] ?? ''));
  if (sign) return sign[0];
  const earnings = EARNINGS.exec(words);
  if (earnings) {
    if (PAYING.test(words.slice(0, earnings.index))) return 'expense';
    return /[买花扣交]|\b(?:spent|bought|charged?)\b/.test(words) ? null : 'income';
  }
  return EITHER_WAY.test(words) && !GIVING.test(words) ? null : 'expense';
}
