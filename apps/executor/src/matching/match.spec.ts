import { Types } from '#toolkit';
import { Book, newBook } from '../core/book/book.js';
import { replacing } from '../core/entry/entry.js';
import { linesOf } from '../core/entry/lines.js';
import { areAlike, type Household, household, LANDS, type Report } from '../testing/households.js';
import { categoryByWords, decide } from './corrections.js';
import { type Payment, paymentOf } from './payment.js';
import { matchPayments, regroup } from './regroup.js';
import { Vicinity } from './vicinity.js';

/** A book's entries in memory. Each arrival meets only its vicinity, and is stored and read back, as in the ledger. */
class Ledger {
  readonly book = new Book(newBook(new Types.ObjectId(), 'me'), { userId: 'me', locale: 'en' });
  readonly entries = new Map<string, any>();
  readonly reports = new Map<string, Report>();

  constructor(private readonly home: Pick<Household, 'accounts' | 'currency'>) {
    for (const { name, kind, owner } of home.accounts)
      this.book.accounts.add({ name, kind, currency: home.currency, ...(owner && { owner }) });
  }

  async add(reports: Report[]) {
    await this.settle(
      reports.map((report) => this.evidenceOf(report)).map((one) => ({ entryId: one.id, evidence: [one] })),
    );
  }

  get reviews() {
    const all = [...this.entries].flatMap(([id, { reviews = [] }]) =>
      reviews.map((review) => ({ ...review, holder: id })),
    );
    return all.filter((review) => review.isJoined || this.entries.has(review.with));
  }

  /** As the household would. Gives how many there were. */
  async answerAll() {
    for (let count = 0; ; count++) {
      const [review] = this.reviews;
      if (!review) return count;
      const payments = [review.holder, ...(review.isJoined ? [] : [review.with])].map((id) => ({
        ...paymentOf(this.entries.get(id)),
        isChanged: true,
      }));
      const [a, b] = review.sides.map((id) =>
        payments.flatMap(({ evidence }) => evidence).find((one) => one.id === id),
      );
      decide(a, b, areAlike(this.reports.get(a.id)!.payment, this.reports.get(b.id)!.payment) ? 'same' : 'different');
      await this.settle(payments);
    }
  }

  get sums() {
    const sums = { spent: 0, income: 0, balances: Object.fromEntries(this.home.accounts.map(({ name }) => [name, 0])) };
    for (const { type, lines } of this.entries.values()) {
      const moved = lines.map(({ charged, amountMinor }) => charged?.amountMinor ?? amountMinor);
      if (type === 'income') sums.income += moved[0];
      else if (type !== 'transfer') sums.spent -= moved[0];
      for (const [at, { account }] of lines.entries())
        if (account) sums.balances[this.book.accounts.of(account).name] += moved[at];
    }
    return sums;
  }

  private async settle(changed: Payment[]) {
    const vicinity = new Vicinity();
    for (const one of changed.flatMap(({ evidence }) => evidence)) vicinity.add(one);
    const near = [...this.entries].filter(
      ([id, entry]) => vicinity.has(entry) && changed.every(({ entryId }) => entryId !== id),
    );
    const payments = [...near.map(([, entry]) => paymentOf(entry)), ...changed];
    for (const { entryId, entry, content, evidence, isChanged } of await regroup(
      await matchPayments(payments, this.book),
    )) {
      const place = { entryId: new Types.ObjectId(entryId), author: entry?.author ?? evidence[0]?.author };
      if (!content) this.entries.delete(entryId);
      else if (isChanged) this.entries.set(entryId, { ...JSON.parse(JSON.stringify(replacing(content))), ...place });
    }
  }

  private evidenceOf(report: Report) {
    const { kind, bill, date, type, isIncoming, text, foreign, hasCoupon } = report;
    const id = new Types.ObjectId().toHexString();
    this.reports.set(id, report);
    const keyOf = (name?: string) => name && this.book.accounts.named(name)!.key;
    const { currency, amountMinor } = foreign ?? { ...this.home, ...report };
    const own = {
      account: keyOf(report.account),
      charged: foreign && { currency: this.home.currency, amountMinor: report.amountMinor },
    };
    const [from, to] = type === 'transfer' && isIncoming ? [{}, own] : [own, { account: keyOf(report.other) }];
    const filedAs = report.category ?? categoryByWords(type, text);
    const lines = linesOf(type, { own: from, shares: [{ ...to, category: filedAs, amountMinor }] });
    const said = {
      id,
      text,
      category: report.category,
      facts: { type, amountMinor, currency, title: text, date, remark: '', lines },
    };
    if (kind === 'typed') return { ...said, author: report.isByPartner ? 'partner' : this.book.me };
    const wallet = kind === 'wallet' ? { name: bill!, account: keyOf(bill) } : undefined;
    const row = {
      kind,
      date,
      filedAs,
      wallet,
      statedBy: bill ? [keyOf(bill)!] : [],
      isIncoming: isIncoming || undefined,
      hasCoupon: hasCoupon || undefined,
    };
    return { ...said, row, origins: [`${kind}\t${id}`] };
  }
}

const SEEDS = Number(process.env.HOUSEHOLDS ?? 2);

describe.each(Object.keys(LANDS))('%s households', (land) => {
  it('count each payment once, in whatever order the typed entries and the bills arrive', async () => {
    const all = { rows: 0, reviews: 0, spent: 0, off: 0 };
    for (let seed = 1; seed <= SEEDS; seed++) {
      const home = household(LANDS[land], seed);
      const unasked = [];
      for (const arrivals of [home.arrivals, home.arrivals.toReversed()]) {
        const ledger = new Ledger(home);
        for (const arrival of arrivals) await ledger.add(arrival);
        unasked.push(ledger.sums.spent);
        all.off += Math.abs(ledger.sums.spent - home.truth.spent);
        all.spent += home.truth.spent;
        all.rows += arrivals.flat().filter(({ bill }) => bill).length;
        all.reviews += await ledger.answerAll();
        expect({ seed, ...ledger.sums }).toEqual({ seed, ...home.truth });
      }
      expect(unasked[0]).toBe(unasked[1]);
    }
    expect(all.off / all.spent).toBeLessThan(0.02);
    expect(all.reviews / all.rows).toBeLessThan(0.1);
  });
});

describe('the best set of pairs', () => {
  const home = { currency: 'USD', accounts: [{ name: 'Main', kind: 'bank' as const }] };
  const coffee = (kind: Report['kind'], day: number): Report => ({
    ...{ kind, payment: { amountMinor: 500 }, type: 'expense', amountMinor: 500, text: kind, account: 'Main' },
    ...{ date: `2026-03-${day}`, bill: kind === 'typed' ? undefined : 'Main' },
  });

  it('gives up the nearest row where another entry can reach no other', async () => {
    const ledger = new Ledger(home);
    await ledger.add([coffee('typed', 10), coffee('typed', 16), coffee('statement', 16), coffee('statement', 22)]);
    expect([ledger.sums.spent, ledger.reviews]).toEqual([1000, []]);
  });

  it('pairs all of a crowd with one amount', async () => {
    const ledger = new Ledger(home);
    const crowd = (kind: Report['kind'], days: number) =>
      Array.from({ length: 1000 }, (_, at) => coffee(kind, 12 + (at % days)));
    await ledger.add([...crowd('typed', 3), ...crowd('statement', 5)]);
    expect([ledger.entries.size, ledger.reviews]).toEqual([1000, []]);
  });
});
