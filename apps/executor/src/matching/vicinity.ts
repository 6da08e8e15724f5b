import type { Book } from '../core/book/book.js';
import { type EntryFacts, type EntryQuery, visibleIn } from '../core/entry/entry.js';
import type { Backing, Evidence } from '../core/entry/evidence.js';
import { addDays, dayNumber } from '../wording/period.js';

/** An entry's day may be a week from its row's, and that row a week from the next that it meets. */
export const NEAR_DAYS = 14;
/** Past this, nearly every entry has one of them, and the query would only be long. */
const MAX_AMOUNTS_ASKED = 10_000;

const amountsOf = ({ amountMinor, lines }: EntryFacts): number[] => [
  amountMinor,
  ...lines.flatMap((line, at) =>
    at > 0 && !line.account ? [] : [line.amountMinor, line.charged?.amountMinor ?? line.amountMinor].map(Math.abs),
  ),
];

const spanOf = (date: string): number => Math.floor(dayNumber(date) / NEAR_DAYS);

/** Where in a book the entries are that some evidence can meet: near its days, with its amounts. */
export class Vicinity {
  private readonly spans = new Map<number, Set<number>>();
  /** A coupon makes a card's row smaller than its wallet's, so those are sought by account. */
  private readonly discounted = new Set<string>();
  private hasStatement = false;
  private first = '9999';
  private last = '';

  add({ facts, row }: Pick<Evidence, 'facts' | 'row'>): void {
    const date = row?.date ?? facts.date;
    if (date < this.first) this.first = date;
    if (date > this.last) this.last = date;
    const amounts = this.spans.get(spanOf(date)) ?? this.spans.set(spanOf(date), new Set()).get(spanOf(date))!;
    for (const amount of amountsOf(facts)) amounts.add(amount);
    if (row?.hasCoupon && facts.lines[0]!.account) this.discounted.add(facts.lines[0]!.account);
    this.hasStatement ||= row?.kind === 'statement';
  }

  get firstDay(): string | undefined {
    return this.last ? this.first : undefined;
  }

  get lastDay(): string | undefined {
    return this.last || undefined;
  }

  /** Selects more than `has` does. */
  query(book: Book): EntryQuery {
    const amounts = new Set([...this.spans.values()].flatMap((some) => [...some]));
    const $in = [...amounts].flatMap((amount) => [amount, -amount]);
    const cards = [...this.discounted].flatMap((key) => book.accounts.family(book.accounts.current(key)));
    const $or = [
      { 'lines.amountMinor': { $in } },
      { 'lines.charged.amountMinor': { $in } },
      ...(cards.length > 0 ? [{ 'lines.account': { $in: cards } }] : []),
      ...(this.hasStatement ? [{ 'evidence.row.hasCoupon': true }] : []),
    ];
    const date = { $gte: addDays(this.first, -NEAR_DAYS), $lte: addDays(this.last, NEAR_DAYS) };
    return { ...visibleIn(book), date, ...(amounts.size <= MAX_AMOUNTS_ASKED && { $or }) };
  }

  has(entry: EntryFacts & Backing): boolean {
    const span = spanOf(entry.date);
    const near = [span, span - 1, span + 1].flatMap((one) => this.spans.get(one) ?? []);
    if (amountsOf(entry).some((amount) => near.some((amounts) => amounts.has(amount)))) return true;
    const mayHaveCoupon = ({ row }: Pick<Evidence, 'row'>): boolean =>
      row?.hasCoupon ? this.hasStatement : row?.kind === 'statement' && this.discounted.size > 0;
    return near.length > 0 && Boolean(entry.evidence?.some(mayHaveCoupon));
  }
}
