import { type BillRow, comparable, type Doubt, TRANSFER_WORDS } from '#ledger/bills';
import type { Book } from '../../core/book/book.js';
import type { StoredEntry } from '../../core/entry/entry.js';
import { type Line, movementOf } from '../../core/entry/lines.js';
import { isUntouched } from './provenance.js';
import { pairUp } from './pair-up.js';
import type { RowAccounts } from './row-accounts.js';

/** A transfer between banks may take a long weekend. */
export const TRANSFER_DAYS = 4;
const DAYS = [0, ...Array.from({ length: TRANSFER_DAYS }, (_, at) => [at + 1, -at - 1]).flat()];

const MET: Doubt['reason'] = {
  zh: '另一个账户有一笔金额相同、方向相反的记录，所以按转账计',
  en: 'Another account has the same amount going the other way, so it counts as a transfer',
};

export const mayHaveOtherSide = (row: BillRow): boolean =>
  Boolean(row.mayBeTransfer) || (row.type === 'transfer' && !row.other);

/** A row that reads like a transfer and names another of the user's accounts is one. */
export function withNamedTransfers(rows: BillRow[], { accounts: all }: Book, accounts: RowAccounts): BillRow[] {
  const names = all.all
    .filter(({ kind }) => kind !== 'person')
    .map(({ key, name, last4 }) => ({
      key,
      name: comparable(name),
      digits: last4 && new RegExp(`(?<!\\d)${last4}(?!\\d)`),
    }))
    // A bank's or a wallet's name is also in payments to other people through it.
    .map((one) => ({
      ...one,
      name: one.name.length < 3 || /银行|支付宝|微信|bank|paypal|venmo/.test(one.name) ? '' : one.name,
    }));
  return rows.map((row) => {
    if (!row.mayBeTransfer) return row;
    const [own, words] = [accounts.own(row)?.key, comparable(row.title)];
    const isNamed = names.some(
      ({ key, name, digits }) =>
        own && key !== own && ((name && words.includes(name)) || (digits && digits.test(row.title))),
    );
    return isNamed ? { ...row, type: 'transfer', doubt: undefined } : row;
  });
}

/**
 * Finds the two sides of a transfer in two bills. Each side stays an entry of its own, on its own day, so that both
 * accounts agree with their statements. Gives the rows, and the entries that turn out to be transfers.
 */
export async function withOtherSides(
  rows: BillRow[],
  entries: StoredEntry[],
  book: Book,
  accounts: RowAccounts,
): Promise<{ rows: BillRow[]; transfers: StoredEntry[] }> {
  const pairs = await pairUp(rows.filter(mayHaveOtherSide), entries, {
    keysOfRow: (row) => (accounts.own(row) ? [`${(row.isIncoming ? -1 : 1) * row.amountMinor} ${row.currency}`] : []),
    keysOfEntry: (entry) => {
      const line = onlySideOf(entry);
      const fits =
        entry.type === 'transfer' ||
        (entry.type !== 'refund' && isUntouched(entry) && TRANSFER_WORDS.test(entry.title));
      return line && fits ? [`${movementOf(line)} ${entry.currency}`] : [];
    },
    days: DAYS,
    ranks: [1, 0],
    rank: (row, entry) =>
      book.accounts.current(onlySideOf(entry)!.account!) === accounts.own(row)!.key
        ? NaN
        : Number(entry.type === 'transfer'),
  });
  const retyped = (row: BillRow): BillRow =>
    pairs.has(row) && row.type !== 'transfer'
      ? { ...row, type: 'transfer', doubt: { reason: MET, choices: ['transfer', row.type] } }
      : row;
  return { rows: rows.map(retyped), transfers: [...pairs.values()].filter(({ type }) => type !== 'transfer') };
}

function onlySideOf({ lines }: StoredEntry): Line | undefined {
  const sides = lines.filter(({ account }) => account);
  return sides.length === 1 && lines.length === 2 ? sides[0] : undefined;
}
