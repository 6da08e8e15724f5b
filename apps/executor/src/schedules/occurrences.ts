import { Injectable } from '#toolkit';
import type { AccountBalance, StatedBalance } from '../balances/account-balance.js';
import { Balances } from '../balances/balances.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import type { EntryFacts } from '../core/entry/entry.js';
import { linesOf, sidesOf } from '../core/entry/lines.js';
import { periodRateOf, type Repayment, repaymentLeaving, repaymentOf } from './repayments.js';
import { contentAt, recordedDays, type ScheduleState, type ScheduleValue } from './schedule.js';

export interface Due {
  occurrences: { facts: EntryFacts; repayment?: Repayment }[];
  /** The loan that it pays is paid off, so it has nothing more to record. */
  isPaidOff?: boolean;
}

/** The loan with a rate that a schedule transfers to. What another currency would come to cannot be worked out. */
function loanOf({ content: { type, lines } }: ScheduleValue, { accounts }: Book): AccountRecord | undefined {
  const to = type === 'transfer' && lines.every(({ charged }) => !charged) && lines[1]!.account;
  return to && accounts.of(to).interest ? accounts.of(to) : undefined;
}

/** What a schedule records on its days. */
@Injectable()
export class Occurrences {
  constructor(private readonly balances: Balances) {}

  /** `days` are in order, and `earlier` is how many were recorded before them. */
  async on(days: string[], value: ScheduleValue, earlier: number, book: Book): Promise<Due> {
    const all = days.map((date, nth) => ({ ...contentAt(value, earlier + nth), date }));
    const loan = loanOf(value, book);
    if (!loan || all.length === 0) return { occurrences: all.map((facts) => ({ facts })) };
    return asRepayments(all, value, loan, (await this.balances.around(book, all))(loan.key));
  }

  async nextRepayment(state: ScheduleState, book: Book): Promise<Repayment | undefined> {
    const { occurrences } = await this.on(
      state.next ? [state.next] : [],
      state.value,
      recordedDays(state).length,
      book,
    );
    return occurrences[0]?.repayment;
  }
}

/** Each bears interest on what the book says is owed that day, so an early repayment or a stated balance counts. */
function asRepayments(payments: EntryFacts[], { rule }: ScheduleValue, loan: AccountRecord, own: AccountBalance): Due {
  const rate = periodRateOf(loan.interest!.rate, rule);
  const places = payments.map((facts) => ({ facts, ...own.around(facts.date) }));
  const split = (facts: EntryFacts, repayment: Repayment): Due['occurrences'][number] => ({
    facts: withInterest(facts, repayment, loan.interest!.category),
    repayment,
  });

  // Payments from before the first stated balance are worked out backwards from it.
  const occurrences: Due['occurrences'] = [];
  let repaidLater = 0;
  for (const { facts, balance } of places.filter(({ includesIt }) => includesIt).reverse()) {
    const repayment = repaymentLeaving(Math.max(0, repaidLater - balance), facts.amountMinor, rate);
    repaidLater += repayment.principal;
    occurrences.unshift(split(facts, repayment));
  }

  const repaidSince = new Map<StatedBalance | undefined, number>();
  for (const { facts, balance, anchor } of places.slice(occurrences.length)) {
    const repaid = repaidSince.get(anchor) ?? 0;
    const owed = -balance - repaid;
    // A lender's final sum includes the last days' interest, so paying it overpays the book's debt.
    const isOverpaid = owed < 0 && anchor !== undefined && anchor.amountMinor < 0;
    if (isOverpaid || (owed === 0 && own.isKnownBy(facts.date))) return { occurrences, isPaidOff: true };
    // Until the book knows of a debt, there is nothing to bear interest.
    if (owed <= 0) {
      occurrences.push({ facts });
      continue;
    }
    const repayment = repaymentOf(owed, facts.amountMinor, rate);
    repaidSince.set(anchor, repaid + repayment.principal);
    occurrences.push(split(facts, repayment));
    if (repayment.principal === owed) return { occurrences, isPaidOff: true };
  }
  return { occurrences };
}

/** The interest is spent, and the principal goes to the loan. */
function withInterest(facts: EntryFacts, { interest, principal }: Repayment, category: string): EntryFacts {
  const {
    own,
    shares: [to],
  } = sidesOf(facts.lines);
  const type = interest > 0 ? 'expense' : 'transfer';
  const shares = [
    { category, amountMinor: interest },
    { ...(type === 'transfer' && to), account: to!.account, amountMinor: principal },
  ].filter(({ amountMinor }) => amountMinor > 0);
  return { ...facts, type, amountMinor: interest + principal, lines: linesOf(type, { own, shares }) };
}
