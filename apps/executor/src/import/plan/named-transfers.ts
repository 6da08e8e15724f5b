import { type BillRow, comparable } from '#ledger/bills';
import { spendingCategoryOf } from '#ledger/categories';
import type { AccountRecord } from '../../core/book/accounts.js';
import type { Book } from '../../core/book/book.js';
import type { Evidence, Row } from '../../core/entry/evidence.js';
import { ownLine, reread } from '../../matching/corrections.js';
import { bare } from './row-accounts.js';

const BY_DIGITS = {
  zh: '描述里有另一个账户的尾号，所以按转账计',
  en: "It has another account's last digits, so it counts as a transfer",
};

/** Four digits that are no part of a longer number, a day or a time. */
const FOUR_DIGITS = /(?<![\d\-/.:])\d{4}(?![-/.:]?\d)/g;
const WHOLE_NUMBER = /[A-Z]{2}\d\d[A-Z\d]{8,30}|\d{6,}/g;

/** Makes transfers of the statements' rows that name another of the book's accounts. */
export function readNamedTransfers(rows: Map<BillRow, Evidence>, { accounts }: Book): void {
  const all = accounts.all.filter(({ kind }) => kind !== 'person');
  const open = [...rows].filter(
    ([{ type, other, splits }, { row }]) =>
      row!.kind === 'statement' && row!.statedBy && type !== 'refund' && !other && !splits,
  );
  if (all.length < 2 || open.length === 0) return;
  const byNumber = new Map(all.flatMap((account) => (account.number ? [[bare(account.number), account]] : [])));
  const byDigits = new Map(all.flatMap((account) => (account.last4 ? [[account.last4, account]] : [])));
  // A bank's or a wallet's name is also in payments to other people through it.
  const byName = all
    .map((account) => [comparable(account.name), account] as const)
    .filter(([name]) => name.length > 2 && !/银行|支付宝|微信|bank|paypal|venmo/.test(name));
  const digitsIn = ({ title }: BillRow): string[] =>
    title.match(FOUR_DIGITS)?.filter((digits) => byDigits.has(digits)) ?? [];
  // Digits that purchases carry are those of the card that paid.
  const ofPurchases = new Set(
    open.flatMap(([row]) =>
      digitsIn(row).length > 0 && (row.isPurchase || spendingCategoryOf(row.title)) ? digitsIn(row) : [],
    ),
  );

  for (const [row, evidence] of open) {
    const own = accounts.current(ownLine(evidence).account!);
    const another = (found: (AccountRecord | undefined)[]): AccountRecord | undefined =>
      found.find((account) => account && account.key !== own && account.currency === row.currency);
    const numbers = byNumber.size > 0 ? [row.otherNumber ?? [], row.title.match(WHOLE_NUMBER) ?? []].flat() : [];
    const whole = another(numbers.map((number) => byNumber.get(bare(number))));
    const mayBeTransfer = row.type === 'transfer' || row.doubt?.choices.includes('transfer');
    const digits = [row.otherNumber?.slice(-4) ?? [], digitsIn(row)]
      .flat()
      .filter((one) => mayBeTransfer || !ofPurchases.has(one));
    const partly = (): AccountRecord | undefined =>
      another(digits.map((one) => byDigits.get(one)).filter((account) => !account?.number || !row.otherNumber)) ??
      (mayBeTransfer
        ? another(byName.filter(([name]) => comparable(row.title).includes(name)).map(([, account]) => account))
        : undefined);
    const named = whole ?? partly();
    if (!named) continue;
    reread(evidence, 'transfer', { other: { account: named.key, isAssumed: whole ? undefined : true } });
    const doubt: Row['doubt'] = { choices: ['transfer', row.type], reason: BY_DIGITS };
    if (!whole && !mayBeTransfer) evidence.row!.doubt = doubt;
  }
}
