import { spendingCategoryOf } from '#ledger/categories';
import type { ItemType } from '#ledger/api';
import type { Doubt } from '../bill.js';
import type { Side } from '../cells/number.js';
import { comparable } from '../identity.js';
import { SpareColumns } from '../table/spare-columns.js';
import type { Evidence } from './evidence.js';
import * as say from './phrases.js';
import { CHANNEL, MAX_WORDS_LENGTH, type Payment } from './read-payments.js';

export interface Typed {
  type: ItemType;
  doubt?: Doubt;
}

const doubting = (zh: string, en: string, ...choices: ItemType[]): Typed => ({
  type: choices[0]!,
  doubt: { reason: { zh, en }, choices },
});

const ownOrNot = (type: ItemType): Typed =>
  doubting('可能是自己账户之间的转账', 'It may be a transfer between your own accounts', type, 'transfer');
const [OUT_OR_OWN, IN_OR_OWN] = [ownOrNot('expense'), ownOrNot('income')];
const CASH = doubting(
  '取现按支出计；如果另记现金账，应是转账',
  'Cash counts as spent. If you record what it buys, it is a transfer',
  'expense',
  'transfer',
);
const REFUND_BY_WORDS = doubting(
  '只有描述表明这是退款',
  'Only its description says that it is a refund',
  'refund',
  'income',
);
const INCOME_OR_REFUND = doubting(
  '这笔进账的描述像消费，可能是退款',
  'It came in, but is worded like a purchase, so it may be a refund',
  'income',
  'refund',
);
const UNDOES_CHARGE = doubting(
  '它和之前的一笔支出金额相同，又提到那笔支出，按退款计',
  'It has the amount of an earlier charge and names it, so it counts as a refund',
  'refund',
  'income',
);
const byOtherColumn = (type: ItemType, other: ItemType): Typed =>
  doubting('另一列的文字指向别的类型', 'The words in another column point to another type', type, other);
const onCard = (...choices: ItemType[]): Typed =>
  doubting(
    '账单没有写明这是退款、还款还是收入',
    'The bill does not say whether it is a refund, a repayment or income',
    ...choices,
  );

const DAY_MS = 86_400_000;
const MAX_DAYS_TO_REVERSE = 31;
/** Keeps a bill whose rows all have one amount from taking quadratic time. */
const MAX_CHARGES_TRIED = 50;
const FIRST_WORD = /^(?:\p{sc=Han}{2,}|\p{L}{4,})/u;

/** So many letters at the start of a description tell a merchant. */
const MERCHANT_LENGTH = 10;
const HAN_MERCHANT_LENGTH = 4;
/** Some cards describe a repayment only by who paid it. These are the commonest family names. */
const PERSONS_NAME =
  /^[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈]\p{sc=Han}{1,2}$/u;

/** The type of a bank's or a card's row, once its direction is known. */
export class BankTypes {
  private merchants?: Map<string, Record<Side, number>>;
  private charges?: Map<string, Payment[]>;
  private readonly spare?: SpareColumns;

  constructor(
    private readonly evidence: Evidence,
    private readonly isOutgoing: (payment: Payment) => boolean,
  ) {
    this.spare = evidence.table.layout ? undefined : new SpareColumns(evidence.table);
  }

  /** Nobody knows what a column with no role means, so its words can raise a doubt and never settle a type. */
  of(payment: Payment, side: Side): Typed {
    const found = this.byWords(payment, side);
    if (found.doubt || (found.type !== 'expense' && found.type !== 'income')) return found;
    const more = this.spare?.ofPayment(payment.line).filter((text) => !CHANNEL.test(text));
    if (!more?.length) return found;
    const words = `${payment.words} ${more.join(' ').slice(0, MAX_WORDS_LENGTH)}`;
    const second = this.byWords({ ...payment, words }, side);
    return second.type === found.type ? second : byOtherColumn(found.type, second.type);
  }

  private byWords(payment: Payment, side: Side): Typed {
    const { words } = payment;
    if (say.OWN_MONEY.either.test(words) || say.OWN_MONEY[side].test(words)) return { type: 'transfer' };
    if (side === 'out') return this.goingOut(payment);
    if (say.REFUND_KIND.test(payment.kind)) return { type: 'refund' };
    return this.evidence.isCard ? this.ontoCard(payment) : this.comingIn(payment);
  }

  private goingOut({ words }: Payment): Typed {
    if (say.LOAN.test(words)) return { type: 'expense' };
    if (say.CARD_REPAYMENT.test(words)) return { type: 'transfer' };
    if (say.CASH.test(words)) return CASH;
    return !this.evidence.isCard && say.TRANSFER.test(words) && !spendingCategoryOf(words)
      ? OUT_OR_OWN
      : { type: 'expense' };
  }

  private comingIn(payment: Payment): Typed {
    const { words, description, party } = payment;
    if (say.REFUND.test(words)) {
      if (say.TAX_REFUND.test(words)) return { type: 'income' };
      return this.isFromMerchant(payment) ? { type: 'refund' } : REFUND_BY_WORDS;
    }
    if (say.CARD_REPAYMENT.test(words)) return { type: 'transfer' };
    if (say.EARNINGS.test(words)) return { type: 'income' };
    const { mayBeCard, isKindKnown, table } = this.evidence;
    const isRepayment = say.THANKS_FOR_PAYMENT.test(description) || say.FROM_AN_ACCOUNT.test(description || party);
    if (!isKindKnown && isRepayment) return onCard('transfer', 'income');
    if (mayBeCard && table.text(payment.line, 'account')) {
      if (this.isFromMerchant(payment)) return { type: 'refund' };
      return say.REPAYMENT.test(description)
        ? onCard('transfer', 'income', 'refund')
        : onCard('income', 'refund', 'transfer');
    }
    if (say.TRANSFER.test(words)) return IN_OR_OWN;
    if (this.undoesCharge(payment)) return UNDOES_CHARGE;
    return say.SPENDING.test(words) || this.isMostlyPaid(payment) ? INCOME_OR_REFUND : { type: 'income' };
  }

  private ontoCard(payment: Payment): Typed {
    const { words, description, party, kind } = payment;
    if (say.REFUND.test(words)) return { type: 'refund' };
    if (/^payment$/i.test(kind) || words.includes('还款') || say.THANKS_FOR_PAYMENT.test(description)) {
      return { type: 'transfer' };
    }
    if (say.EARNINGS.test(words)) return { type: 'income' };
    if (this.isFromMerchant(payment)) return { type: 'refund' };
    if (say.REPAYMENT.test(description || party) || say.CARD_REPAYMENT.test(words)) return { type: 'transfer' };
    if (spendingCategoryOf(words)) return { type: 'refund' };
    const isRepayment =
      say.TRANSFER.test(words) ||
      /银行|网银(?!在线)|\b(?:e?-?payment|e-?pay|pymt|pmt)\b/i.test(words) ||
      PERSONS_NAME.test(description || party);
    return isRepayment ? onCard('transfer', 'refund', 'income') : onCard('refund', 'transfer', 'income');
  }

  /** A reversal has a charge's amount, and puts a word of its own before that charge's name, in any language. */
  private undoesCharge(payment: Payment): boolean {
    this.charges ??= this.chargesByAmount();
    const text = nameOf(payment);
    return (this.charges.get(this.amountKey(payment)) ?? []).some((charge) => {
      const days = (Date.parse(payment.date) - Date.parse(charge.date)) / DAY_MS;
      const [word] = FIRST_WORD.exec(nameOf(charge)) ?? [];
      return days >= 0 && days <= MAX_DAYS_TO_REVERSE && word !== undefined && text.indexOf(word) > 0;
    });
  }

  private chargesByAmount(): Map<string, Payment[]> {
    const charges = new Map<string, Payment[]>();
    for (const payment of this.evidence.payments.filter(this.isOutgoing)) {
      const alike = charges.get(this.amountKey(payment));
      if (!alike) charges.set(this.amountKey(payment), [payment]);
      else if (alike.length < MAX_CHARGES_TRIED) alike.push(payment);
    }
    return charges;
  }

  private amountKey({ amountMinor, currency, line }: Payment): string {
    return `${amountMinor} ${currency} ${this.evidence.table.text(line, 'account')}`;
  }

  /** Whether the bill also has a purchase from whoever sent this. */
  private isFromMerchant(payment: Payment): boolean {
    return this.rowsWith(payment).out > 0;
  }

  /** A name that brings money more often than it takes any is rather a bank's phrase than a shop. */
  private isMostlyPaid(payment: Payment): boolean {
    const rows = this.rowsWith(payment);
    return rows.out > 0 && rows.out >= rows.in;
  }

  private rowsWith(payment: Payment): Record<Side, number> {
    this.merchants ??= this.countMerchants();
    return this.merchants.get(merchantOf(payment)) ?? { out: 0, in: 0 };
  }

  private countMerchants(): Map<string, Record<Side, number>> {
    const merchants = new Map<string, Record<Side, number>>();
    for (const payment of this.evidence.payments) {
      const merchant = merchantOf(payment);
      const rows = merchants.get(merchant) ?? { out: 0, in: 0 };
      rows[this.isOutgoing(payment) ? 'out' : 'in']++;
      if (merchant) merchants.set(merchant, rows);
    }
    return merchants;
  }
}

const nameOf = ({ party, description }: Payment): string => (party || description).toLowerCase();

function merchantOf({ party, description }: Payment): string {
  // A wallet's name comes first on all that it passes on, repayments included.
  const name = comparable((party || description).replace(say.REFUND, '').replace(/^(?:财付通|支付宝)/, ''));
  return name.slice(0, /^\p{sc=Han}/u.test(name) ? HAN_MERCHANT_LENGTH : MERCHANT_LENGTH);
}
