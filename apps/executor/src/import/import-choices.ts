import type { Bill } from '#ledger/bills';
import type { Call } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { defined } from '../core/book/part.js';
import { invalid } from '../wording/refusals.js';
import type { ImportBill } from './import-arguments.js';
import type { ImportChoices } from './plan/chosen-pairs.js';
import { memoName } from './plan/row-accounts.js';
import type { Memo } from './remembered.js';

export function choicesOf(args: ImportBill, memos: Memo[], { accounts }: Book, { caller }: Call): ImportChoices {
  const stillThere = memos.filter(({ named, account }) => named && accounts.records.get(account));
  const { onMatch = args.mergeRows ? 'keep' : 'auto' } = args;
  return {
    accounts: {
      own: args.account ? accounts.find(args.account, 'account') : undefined,
      chosen: new Map(args.accounts?.map(({ named, account }) => [named, accounts.find(account, 'accounts')])),
      remembered: new Map(stillThere.map(({ named, account }) => [named!, accounts.of(account)])),
    },
    // A model's merge shows its pairs for approval. A direct one is taken on trust, so it leaves out those that clash.
    onMatch: onMatch === 'merge' && caller === 'model' ? 'mergeAll' : onMatch,
    keepRows: new Set(args.keepRows),
    mergeRows: new Set(args.mergeRows),
    rowTypes: new Map(args.rowTypes?.map(({ row, type }) => [row, type])),
  };
}

/** A mistyped number would otherwise leave its row as it was, unsaid. */
export function checkRows({ mergeRows, keepRows, rowTypes }: ImportChoices, bill: Bill, locale: string): void {
  if (mergeRows.size + keepRows.size + rowTypes.size === 0) return;
  const both = [...keepRows].find((row) => mergeRows.has(row));
  if (both)
    throw invalid(
      locale,
      `第 ${both} 行不能同时在 mergeRows 和 keepRows 里。`,
      `Row ${both} cannot be in both mergeRows and keepRows.`,
    );
  const rows = new Set(bill.rows.map(({ row }) => row));
  for (const [field, given] of Object.entries({ mergeRows, keepRows, rowTypes })) {
    const stray = [...given.keys()].find((row) => !rows.has(row));
    if (stray === undefined) continue;
    throw invalid(
      locale,
      `账单的第 ${stray} 行（${field}）不是一笔收支。`,
      `Row ${stray} (${field}) is no payment of this bill.`,
    );
  }
}

/** What the next bill of this layout, or with these accounts, should not have to ask. */
export function memosOf(args: ImportBill, bill: Bill, { accounts: { own, chosen } }: ImportChoices): Memo[] {
  const { dateOrder, decimalMark, positiveIs, columns } = args;
  const answers = defined({ dateOrder, decimalMark, positiveIs, columns: columns && defined({ ...columns }) });
  const ownNames = new Set(own ? bill.rows.flatMap(({ account }) => (account?.isOwn ? memoName(account) : [])) : []);
  const named = [...[...ownNames].map((name) => [name, own!] as const), ...chosen].filter(([name]) => name);
  const memos: Memo[] = named.map(([name, { key }]) => ({ named: name, account: key }));
  if (!bill.headings || Object.keys(answers).length === 0) return memos;
  return [...memos, { headings: bill.headings, account: own?.key ?? '', answers: { ...bill.remembered, ...answers } }];
}
