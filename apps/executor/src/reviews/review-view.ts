import type { InReview, Review, Side, TypeReview } from '#ledger/api';
import { kindByName } from '#ledger/bills';
import { formatMoney, toMinor } from '#ledger/money';
import { inLanguage } from '#toolkit';
import { sideInWords, sideView } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import { MAX_NAME_LENGTH, tidyName } from '../core/book/names.js';
import type { Evidence, PairDoubt } from '../core/entry/evidence.js';
import { counterpartyOf } from '../rules/rule.js';
import { typeInWords } from '../wording/entry-types.js';
import { commas, type Reader } from '../wording/phrases.js';
import type { LoadedReview } from './reviews.js';

const PAIR_DOUBTS: Record<PairDoubt, [string, string]> = {
  account: ['不能确定是同一个账户', 'They may be on different accounts'],
  rival: ['另有一笔也对得上', 'Another entry or row fits as well'],
  category: ['金额相同，但分类不同', 'Their amounts agree, and their categories do not'],
  purchase: ['其中一笔像是消费或收入，不像转账', 'One of them looks like a purchase or earnings, not a transfer'],
  wording: [
    '金额相同、方向相反，但都没有写明是转账',
    'One amount goes both ways, and neither row says that it is a transfer',
  ],
  type: ['账单显示这是转账，而记下的不是', 'The bills show a transfer, and the entry is none'],
  coupon: ['优惠可能抵掉了差额', 'A coupon may have paid the difference'],
  id: ['两行除流水号外完全相同', "The rows agree in everything but, at most, the bank's id"],
  day: ['两份账单的日期没有重叠', 'The two statements do not cover the same days'],
  late: ['到账晚了五天以上', 'The money arrived more than five days later'],
  kept: ['两笔对得上，目前各算一笔', 'They fit each other, and both have been counted so far'],
};

export const doubtInWords = (doubt: PairDoubt, locale: string): string => inLanguage(locale, ...PAIR_DOUBTS[doubt]);

export function typeDoubtInWords({ row }: Evidence, locale: string): string {
  const { zh, en } = row?.doubt?.reason ?? {
    zh: '这笔转账的另一端不在账本里',
    en: "This transfer's other side is not in the book",
  };
  return inLanguage(locale, zh, en);
}

/** The account that a row's other side would be. */
export function newAccountFor(evidence: Evidence): NonNullable<TypeReview['newAccount']> {
  const name = [...tidyName(counterpartyOf(evidence))].slice(0, MAX_NAME_LENGTH).join('').trim();
  return { name, kind: kindByName(`${name} ${evidence.text}`) };
}

export function reviewView({ review, sides: found }: LoadedReview, book: Book): Review {
  const { id, doubt, isJoined, isTransfer } = review;
  const sides = found.map(({ payment, evidence }) => ({ ...sideView(evidence, book), itemId: payment.entryId }));
  if (doubt) {
    const assumed = isJoined ? 'same' : 'different';
    return {
      id,
      kind: 'match',
      sides: sides as [Side, Side],
      assumed,
      isTransfer: Boolean(isTransfer),
      reason: doubtInWords(doubt, book.locale),
    };
  }
  const { evidence } = found[0]!;
  const [side] = sides as [Side];
  const choices = evidence.row?.doubt?.choices ?? [side.type];
  const newAccount = choices.includes('transfer') && !side.otherAccount ? newAccountFor(evidence) : undefined;
  const reason = typeDoubtInWords(evidence, book.locale);
  return { id, kind: 'type', side, assumed: side.type, choices, reason, ...(newAccount && { newAccount }) };
}

export function reviewInWords(review: Review, reader: Reader): string {
  const { locale } = reader;
  if (review.kind === 'type') {
    const [side, type] = [sideInWords(review.side, reader), typeInWords(review.assumed, locale)];
    const choices = review.choices.map((choice) => typeInWords(choice, locale));
    return inLanguage(
      locale,
      `${side}是${choices.join('还是')}？暂按${type}计`,
      `Is ${side} ${choices.join(' or ')}? It counts as ${type} for now`,
    );
  }
  const [one, other] = review.sides.map((side) => sideInWords(side, reader));
  const [what, count] = [
    review.isTransfer ? ['转账', 'transfer'] : ['', 'payment'],
    review.assumed === 'same' ? ['一', 'one'] : ['两', 'two'],
  ];
  return inLanguage(
    locale,
    `${one}和${other}是同一笔${what[0]}吗？暂按${count[0]}笔计`,
    `Are ${one} and ${other} one ${what[1]}? They count as ${count[1]} for now`,
  );
}

export function inReviewInWords({ count, amounts }: InReview, locale: string): string | undefined {
  if (count === 0) return undefined;
  const sums = commas(
    locale,
    amounts.map(({ amount, currency }) => formatMoney(toMinor(amount, currency), currency, locale)),
  );
  return inLanguage(
    locale,
    `有 ${count} 处待核对，最多相差 ${sums}`,
    `Open reviews: ${count}, which could move this by up to ${sums}`,
  );
}
