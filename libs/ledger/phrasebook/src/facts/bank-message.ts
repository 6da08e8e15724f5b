// A bank's text message, pasted as it came. The card's digits and the balance in it must not be read as payments.
import { dateAmounts, fold, textBefore, type Reading } from '#language';
import { readMessage } from '#ledger/words';
import type { Book } from '../book.js';
import { accountOfKind, accountsCalled, BANK, findParties, type Party } from '../grammar/parties.js';
import { Phrase } from '../grammar/phrase.js';
import type { Fact } from './fact.js';

/** The most that `create_item` takes. */
const MAX_SMS_LENGTH = 1000;

const SIGNED =
  /[【[][^】\]]{0,10}(?:银行|信用卡|[招工建农中交]行|支付宝|微信支付|银联)[】\]]|您的?.{0,10}(?:账户|尾号|卡)|支付凭证|\byour .{0,30}(?:card|account|acct|visa)\b|\b(?:card|acct|account|a\/c) (?:ending|[x*]+\d)/;
const LAST_DIGITS = /(?:尾号|账户|卡号?|末四位|ending(?: in| with)?|[x*]{1,12}|\.{3})[为是:( ]{0,2}(\d{4})(?![\d.年])/d;
const NOT_PAID = /(?:余额|额度|可用|积分|最低|\bbal(?:ance)?|\bavail[a-z]*|\blimit)[^\d，,。]{0,14}$/;
const NOTICE =
  /验证码|失败|未成功|不足|将于|请于|应还|还款日|可享|最高|\b(?:code|otp|declined|failed|due|will be|scheduled)\b/;
/** Words for a period's total or a hold on a card, which are not payments. */
const UNSETTLED =
  /账单|累计|本[期月]|预授权|冻结|\b(?:statement|this (?:period|month)|so far|pending|hold|authori[sz]ation)\b/;
const ARRIVED = /[转存汇]入|收[入到]|入账|\b(?:credited|deposit|received)/;

/** Tried in order. Null leaves it to the user whether money that only moved was earned, spent or transferred. */
const KINDS: [Fact['type'] | 'repaid' | 'cash', RegExp][] = [
  [null, /撤销|冲正|取消|\b(?:revers|cancel|void|disput)/],
  ['refund', /退[款货]|\brefund/],
  ['cash', /取[现款]|\batm\b/],
  ['expense', /[房车]贷|\bmortgage/],
  ['repaid', /还款|\bpayment .{0,30}(?:received|posted)|received your payment/],
  [
    'income',
    /^(?!.*(?:扣|支出|消费|debited|charged)).*(?:工资|代发|薪|奖金|利息|结息|\b(?:salary|payroll|interest|direct deposit)\b)/s,
  ],
  [null, /转[账入出]|汇[款入出]|存入|收[入到]|提现|充值|\b(?:transfer|credited|deposit|received)/],
  ['expense', /支付|消费|支出|扣[款费]|缴费|代扣|付款|\b(?:purchase|charged?|spent|debited|paid|used|transaction)\b/],
];
const MERCHANTS = [
  /[在向](?:财付通|支付宝|微信支付|银联)?-?[【[]?([^，,。【[\]】]{2,24}?)[】\]]?(?:发生|完成|成功)?(?:一笔)?(?:快捷|网上|刷卡)?(?:支付|消费|付款|扣款|退款)/d,
  /(?:商户名?称?|收款方|对方户名|摘要|附言)[:为]([^，,。]{2,24})/d,
  /\((?:消费)?(?:财付通|支付宝)?-?([^()\d]{2,24})\)/d,
  /\b(?:at|with|to|from) (?!your)([a-z][a-z0-9'&* -]{1,30}?)(?= on\b| for\b| was\b| has\b|[.,]|$)/d,
];
/** The title of a payment with no merchant. */
const PURPOSE = /(工资|奖金|利息|结息|消费|退款|还款|取[现款]|salary|payroll|interest|purchase|refund)/d;

export const isFromBank = (message: string): boolean => SIGNED.test(fold(message)) && /\d/.test(message);

/** The payments that one or more messages tell of, each on a line of its own. */
export function readBankMessages({ message, today }: Reading, book: Book): Fact[] {
  const lines = message.split('\n').filter((line) => line.trim());
  return (lines.every(isFromBank) ? lines : [message]).flatMap((line) => readOne(readMessage(line, today), book) ?? []);
}

function readOne(reading: Reading, book: Book): Fact | undefined {
  const text = fold(reading.message);
  const digitsAt = LAST_DIGITS.exec(text)?.indices?.[1]?.[0];
  const [paid, another] = dateAmounts(reading).filter(
    ({ amount: { from, to, role } }) =>
      from !== digitsAt &&
      (role === 'amount' || /\.\d\d$/.test(text.slice(from, to))) &&
      !NOT_PAID.test(textBefore(text, from)),
  );
  if (!paid || NOTICE.test(text)) return undefined;
  // What follows the payment's own sentence is often an advertisement.
  const sentence = text.slice(0, paid.amount.to) + text.slice(paid.amount.to).split(/。|\. /)[0];
  const [kind = null] = KINDS.find(([, sign]) => sign.test(sentence)) ?? [];
  const merchant = MERCHANTS.map((each) => each.exec(text)?.indices?.[1]).find(Boolean);
  const title = merchant ?? PURPOSE.exec(text)?.indices?.[1];
  const account = accountIn(text, book);
  const time = paid.time ?? reading.times[0];
  // A notice of spending says when or where, and an advertisement does not.
  const mayBeOffer = kind === 'expense' && !time && !merchant;
  const fact: Fact = {
    type: kind === 'cash' || kind === 'repaid' ? 'transfer' : kind,
    amount: paid.amount.value,
    currency: paid.amount.unit,
    time,
    title: title ? reading.message.slice(...title).trim() : '',
    sms: reading.message.trim().slice(0, MAX_SMS_LENGTH).toWellFormed(),
    account,
    arrived: ARRIVED.test(sentence),
    phrase: new Phrase([]),
    // A message that names no account may be a supplier's request for payment.
    doubtful: another !== undefined || UNSETTLED.test(sentence) || mayBeOffer || !(account ?? title),
  };
  if (kind === 'cash') return { ...fact, toAccount: accountOfKind('cash', book) };
  if (kind !== 'repaid') return fact;
  if (account?.kind === 'card') return { ...fact, account: undefined, toAccount: account };
  // A bank's other repayments may be spending.
  return text.includes('信用卡') ? { ...fact, toAccount: accountOfKind('card', book) } : { ...fact, type: null };
}

function accountIn(text: string, book: Book): Party | undefined {
  const last4 = LAST_DIGITS.exec(text)?.[1];
  const bank = BANK.exec(text)?.[0];
  if (!bank && !last4) return findParties(text, book).find(({ party }) => party.kind !== 'person')?.party;
  const kind = /信用卡|credit card/.test(text) ? 'card' : 'bank';
  const byDigits = book.accounts.filter((account) => last4 && account.last4 === last4);
  // An account that has other digits is another of the same bank.
  const byBank = bank ? accountsCalled(`${bank}卡`, kind, book).filter((account) => !last4 || !account.last4) : [];
  const fits = byDigits.length > 0 ? byDigits : byBank;
  const name = `${bank ?? (/[一-鿿]/.test(text) ? '尾号' : 'Card ')}${last4 ?? ''}`;
  return { name, kind: fits[0]?.kind ?? kind, fits, last4 };
}
