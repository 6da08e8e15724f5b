import type { ItemType } from '#ledger/api';
import { TRANSFERS } from '../book/categories.js';
import { defined, extended } from '../book/part.js';

export interface Amount {
  currency: string;
  amountMinor: number;
}

/** One side of an entry. A line that names neither account nor category is unassigned, and counts in no balance. */
export interface Line {
  account?: string;
  /** On a transfer's second line it is only a label, since a transfer counts in no total. */
  category?: string;
  /** In the entry's currency: above zero into the account or category. An entry's lines add up to zero. */
  amountMinor: number;
  /** The same in the account's currency, where that is another. */
  charged?: Amount;
  /** The day on which the account booked it, where that is not the entry's. */
  date?: string;
  /** Nobody named the account: the default or a rule supplied it, so a bill may replace it. */
  isAssumed?: true;
}

/** A line as people say it, with its amounts above zero. */
export type Side = Line;

/** What paid or received, and the shares of where the money went or came from. */
export interface Sides {
  own: Omit<Side, 'amountMinor' | 'category'>;
  shares: Side[];
}

const signed = ({ account, category, amountMinor, charged, date, isAssumed }: Side, sign: number): Line =>
  defined({
    account: account || undefined,
    category: category || undefined,
    amountMinor: sign * Math.abs(amountMinor),
    charged: charged ? { ...charged, amountMinor: sign * Math.abs(charged.amountMinor) } : undefined,
    date: date || undefined,
    isAssumed: isAssumed || undefined,
  });

/** The own side comes first, and is as large as the shares together. */
export function linesOf(type: ItemType, { own, shares }: Sides): Line[] {
  const towardsShares = type === 'expense' || type === 'transfer' ? 1 : -1;
  const amountMinor = shares.reduce((sum, share) => sum + share.amountMinor, 0);
  return [
    signed(extended(own, { amountMinor }), -towardsShares),
    ...shares.map((share) => signed(share, towardsShares)),
  ];
}

export function sidesOf(lines: Line[]): Sides {
  const [first, ...shares] = lines.map((line) => signed(line, 1));
  const { amountMinor, ...own } = first!;
  return { own, shares };
}

/** The lines of an entry that has one category and no account. */
export const plainLines = (type: ItemType, category: string, amountMinor: number): Line[] =>
  linesOf(type, { own: {}, shares: [{ category, amountMinor }] });

/** The category of the largest share that has one. What is wholly owed by others is filed with transfers. */
export function mainCategory(lines: Line[]): string {
  const filed = lines.filter(({ category }) => category);
  return filed.sort((a, b) => Math.abs(b.amountMinor) - Math.abs(a.amountMinor))[0]?.category ?? TRANSFERS;
}

/** Gives the chosen shares another category. Shares that then have the same one become one. */
export function withCategory(lines: Line[], isChosen: (key: string) => boolean, category: string): Line[] {
  const moved = lines.map((line) => (line.category && isChosen(line.category) ? { ...line, category } : line));
  const alike = moved.filter((line) => line.category === category);
  const amountMinor = alike.reduce((sum, line) => sum + line.amountMinor, 0);
  return moved.flatMap((line) => (line === alike[0] ? { ...line, amountMinor } : alike.includes(line) ? [] : line));
}

/** What a line adds to its account's balance, in the account's currency. */
export const movementOf = ({ charged, amountMinor }: Line): number => charged?.amountMinor ?? amountMinor;

/** `movementOf` for MongoDB, where `$lines` is one line. */
export const MOVEMENT = { $ifNull: ['$lines.charged.amountMinor', '$lines.amountMinor'] };
