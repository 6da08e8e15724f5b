import { type BillRow, inChunks } from '#ledger/bills';
import type { Book } from '../core/book/book.js';
import { type Movement, type Movements, movementsOf, opposite } from '../core/entry/movements.js';
import { brandIn, hidesFunding } from '../matching/wallets.js';
import type { ImportPlan } from './plan/import-planner.js';
import type { Target } from './plan/row-accounts.js';

/** How far the book, once a bill is imported, moves one account otherwise than the bill does over the same days. */
export interface BookComparison {
  target: Target;
  period: [first: string, last: string];
  differenceMinor: number;
}

/** For each account of which the bill is a statement. One that the import adds can only agree. */
export async function compareWithBook(plan: ImportPlan, book: Book, movements: Movements): Promise<BookComparison[]> {
  const compared = new Map<string, BookComparison>();
  const count = (
    row: BillRow,
    target: Target | undefined,
    sign: number,
    amountMinor: number,
    date = row.date,
  ): void => {
    // What a card funded is on the card, though such a wallet lists it as its own.
    if (!target?.key || target.isNew || (row.wallet && hidesFunding(brandIn(row.wallet.name)))) return;
    const own = compared.get(target.key) ?? { target, period: [date, date], differenceMinor: 0 };
    if (date < own.period[0]) own.period[0] = date;
    if (date > own.period[1]) own.period[1] = date;
    own.differenceMinor -= (row.isIncoming ? sign : -sign) * amountMinor;
    compared.set(target.key, own);
  };
  for (const row of plan.rows) {
    const { account, other } = row;
    if (account?.isOwn) count(row, plan.accounts.own(row), 1, (account.charged ?? row).amountMinor, row.bookedOn);
    if (other?.isOwn) count(row, plan.accounts.other(row), -1, (other.charged ?? row).amountMinor, row.otherBookedOn);
  }
  if (compared.size === 0) return [];

  const years = [...compared.values()].flatMap(({ period }) => {
    const [first, last] = period.map((date) => Number(date.slice(0, 4))) as [number, number];
    return Array.from({ length: last - first + 1 }, (_, nth) => String(first + nth));
  });
  const stored = (await movements.years(book, [...new Set(years)])).flatMap(({ account, year, days = {} }) =>
    Object.entries(days).map(([day, amountMinor]) => ({ account, date: `${year}-${day}`, amountMinor })),
  );
  const add = ({ account, date, amountMinor }: Movement): void => {
    const own = compared.get(book.accounts.current(account));
    if (own && date >= own.period[0] && date <= own.period[1]) own.differenceMinor += amountMinor;
  };
  stored.forEach(add);
  await inChunks(plan.revisions, ({ isChanged, entry, content, isDeleted }) => {
    if (!isChanged) return;
    opposite(movementsOf(entry ?? null)).forEach(add);
    if (content && !isDeleted) movementsOf({ lines: content.lines, date: content.date, deleted: false }).forEach(add);
  });
  return [...compared.values()];
}
