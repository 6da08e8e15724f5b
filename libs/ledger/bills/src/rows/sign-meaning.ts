import { spendingCategoryOf } from '#ledger/categories';
import { SIGN_MEANINGS, type SignMeaning, type Wording } from '../bill.js';
import { ambiguous } from '../refusal.js';
import type { Evidence } from './evidence.js';
import {
  CARD_REPAYMENT,
  EARNINGS,
  LEADING_REFUND,
  REFUND,
  REFUND_KIND,
  REPAYMENT,
  SPENDING,
  THANKS_FOR_PAYMENT,
} from './phrases.js';
import type { Payment } from './read-payments.js';
import { isMostlyAboveZero } from './running-balance.js';

/** Enough rows to tell, in a file of any length. */
const SAMPLE_ROWS = 2000;

/**
 * Accounts show spending as negative, and many cards as positive. The balance or the rows' words tell which, or the
 * user is asked. Nothing where amounts with no sign go both ways, since neither answer would then be right.
 */
export function signMeaningOf(evidence: Evidence, warnings: Wording[]): SignMeaning | undefined {
  const sample = evidence.payments.slice(0, SAMPLE_ROWS);
  if (sample.length === 0) return 'income';
  const meaning = evidence.hasSigns
    ? (byBalance(evidence) ?? ofSigned(evidence, sample))
    : ofUnsigned(evidence, sample);
  if (meaning === 'both') return undefined;
  if (!meaning) {
    throw ambiguous(
      '无法确定正数金额是支出还是收入。请说明“正数是支出”（信用卡账单常见）还是“正数是收入”；如果另有一列标明收支，请指定那一列。',
      'It cannot be told whether positive amounts are spending or income. Say which: on a card, it is usually spending. If a column gives the direction, name that column.',
      'positiveIs',
      SIGN_MEANINGS,
    );
  }
  if (meaning === 'spending') {
    warnings.push({
      zh: '正数金额按支出读取；如不对，请说明“正数是收入”。',
      en: 'Positive amounts were read as spending. If that is wrong, say that positive amounts are income.',
    });
  }
  return meaning;
}

export function wordsSay({ words, description, kind }: Payment, isCard: boolean): SignMeaning | undefined {
  if (REFUND_KIND.test(kind) || REFUND.test(words) || EARNINGS.test(words) || THANKS_FOR_PAYMENT.test(description))
    return 'income';
  if (CARD_REPAYMENT.test(words)) return isCard ? 'income' : undefined;
  if (SPENDING.test(words) || spendingCategoryOf(words)) return 'spending';
  return isCard && REPAYMENT.test(description) ? 'income' : undefined;
}

function byBalance({ steps, payments, isCard }: Evidence): SignMeaning | undefined {
  if (!steps) return undefined;
  const signed = [...steps.sides].filter(([{ figure }]) => !figure.isFee);
  const raising = signed.filter(([{ figure }, side]) => (figure.sign === '-') === (side === 'out'));
  const positiveRaises = 2 * raising.length >= signed.length;
  if (!isMostlyAboveZero(payments)) return positiveRaises ? 'income' : 'spending';
  // A card's balance above zero may be what is owed, or the credit that is left.
  return isCard || positiveRaises ? undefined : 'spending';
}

function ofSigned({ table, isCard, mayBeCard }: Evidence, payments: Payment[]): SignMeaning | undefined {
  const votes = { spending: 0, income: 0 };
  const hasNumber = ({ line }: Payment): boolean => table.text(line, 'account') !== '';
  const isNumbered = mayBeCard && payments.some(hasNumber);
  for (const payment of payments) {
    // Pay and repayments come in with no card's number.
    const said = wordsSay(payment, isCard) ?? (isNumbered && !hasNumber(payment) ? 'income' : undefined);
    // A refund may be worded just like its purchase, so what is plainly money coming in counts for more.
    const weight = isCard && said === 'income' ? 3 : 1;
    if (said) votes[(said === 'spending') === (payment.figure.sign === '-') ? 'income' : 'spending'] += weight;
  }
  const negatives = payments.filter(({ figure }) => figure.sign === '-').length;
  const positives = payments.length - negatives;
  if (votes.income > 2 * votes.spending) return 'income';
  // A shop's account also has mostly positive rows that name goods, but it has a balance too.
  const isAccount = table.has('balance') && !isCard;
  if (votes.spending > 2 * votes.income)
    return isCard || (positives >= negatives && !isAccount) ? 'spending' : undefined;
  if (isCard) return negatives > 2 * positives ? 'income' : positives > negatives ? 'spending' : undefined;
  if (isAccount || negatives > positives) return 'income';
  if (mayBeCard) return positives > negatives ? 'spending' : undefined;
  return positives <= 2 * negatives || payments.some(({ figure }) => figure.sign === '+') ? 'income' : undefined;
}

function ofUnsigned({ table, isCard, mayBeCard }: Evidence, payments: Payment[]): SignMeaning | 'both' | undefined {
  const others = payments.filter(({ description }) => !LEADING_REFUND.test(description));
  const said = others.map((payment) => wordsSay(payment, isCard));
  if (said.length > 0 && said.every((meaning) => meaning === 'income')) return 'income';
  if (said.includes('income')) return isCard || said.includes('spending') ? 'both' : undefined;
  const mostlySpending = 2 * said.filter(Boolean).length >= said.length && !table.has('balance');
  return isCard || mayBeCard || mostlySpending ? 'spending' : undefined;
}
