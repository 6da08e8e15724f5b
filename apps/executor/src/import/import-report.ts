import type { Bill, BillRow, Wording } from '#ledger/bills';
import type { BalanceCheck, BillAccount, BillRowView, ImportReport } from '#ledger/api';
import { toMajor } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { OTHER } from '../core/book/categories.js';
import { defined } from '../core/book/part.js';
import type { Sum } from '../core/entry/entries.js';
import { inMajorUnits, totalsOf } from '../summary/totals.js';
import { brief } from '../wording/phrases.js';
import type { CheckedAccount } from './closing-balances.js';
import { reportInWords, warningsOf } from './import-words.js';
import type { ImportPlan } from './plan/import-planner.js';
import type { Target } from './plan/row-accounts.js';

/** A model pays for each line that it reads. */
const MAX_LISTED = { model: 10, direct: 500 };
const SAMPLE_ROWS = 5;

export interface Planned {
  bill: Bill;
  plan: ImportPlan;
  checked: CheckedAccount[];
}

export function reportOf(planned: Planned, dryRun: boolean, book: Book, call: Call): ImportReport {
  const { bill, plan, checked } = planned;
  const { additions, duplicates, matches, twins, placements, accounts } = plan;
  const said = ({ zh, en }: Wording): string => inLanguage(call.locale, zh, en);
  const most = MAX_LISTED[call.caller];
  const sums = sumsOf(additions);
  // Rows that could not be read come first, since those are the ones to mend.
  const skipped = bill.skipped.toSorted((a, b) => Number(b.code === 'unreadable') - Number(a.code === 'unreadable'));
  const doubtful = additions.flatMap(({ row }) => (row.doubt ? row : [])).sort((a, b) => a.row - b.row);
  const checks = checked.map(checkView);
  const report: Omit<ImportReport, 'message'> = defined({
    dryRun,
    source: bill.kind,
    layout: bill.layout && said(bill.layout),
    imported: additions.length,
    duplicates,
    merged: twins.length + matches.filter(({ isMerged }) => isMerged).length,
    placed: placements.length,
    skippedCount: skipped.length,
    skipped: skipped.slice(0, most).map(({ row, code, reason }) => ({ row, code, reason: said(reason) })),
    possibleDuplicateCount: matches.length,
    possibleDuplicates: matches.slice(0, most).map(({ row, entry, isLikely, isMerged }) => ({
      ...viewOf(row),
      item: { id: entry.entryId.toHexString(), date: entry.date, title: brief(entry.title) },
      likely: isLikely,
      merged: isMerged,
    })),
    doubtfulCount: doubtful.length,
    doubtful: doubtful
      .slice(0, most)
      .map((row) => ({ ...viewOf(row), reason: said(row.doubt!.reason), choices: row.doubt!.choices })),
    accounts: accountsOf(planned).slice(0, most),
    withoutAccount: additions.filter(({ row }) => !accounts.own(row) && !accounts.other(row)).length,
    checks: checks.slice(0, most),
    remembered: bill.remembered,
    totals: totalsOf(sums, call.currency).map(inMajorUnits),
    unsorted: additions.filter(({ category }) => category === OTHER).length,
    sample: dryRun ? sampleOf(plan, book) : undefined,
    warnings: [...bill.warnings, ...warningsOf(planned, call.locale)].map(said),
  });
  const unmerged = matches.filter(({ isMerged }) => !isMerged).length;
  return { message: reportInWords(report, sums, unmerged, call), ...report };
}

function viewOf({ row, date, type, amountMinor, currency, title }: BillRow): BillRowView {
  return { row, date, type, amount: toMajor(amountMinor, currency), currency, title: brief(title) };
}

function sampleOf({ additions, accounts }: ImportPlan, { categories }: Book): ImportReport['sample'] {
  return additions
    .slice(-SAMPLE_ROWS)
    .reverse()
    .map(({ row, category }) => {
      const sides = [accounts.own(row)?.name, accounts.other(row)?.name];
      const [account, toAccount] = row.type === 'transfer' && row.isIncoming ? sides.reverse() : sides;
      return defined({ ...viewOf(row), category: categories.nameOf(category), account, toAccount });
    });
}

/** Those that the bill's rows are on. One that is not in the book is listed only if the import adds it. */
function accountsOf({ bill, plan: { accounts, additions, placements, twins, matches } }: Planned): BillAccount[] {
  const targetsOf = (row: BillRow): Target[] =>
    [
      accounts.own(row),
      accounts.other(row),
      ...(row.splits ?? []).map(({ account }) => accounts.of(account, row.currency)),
    ].filter((target) => target !== undefined);
  const written = [...additions, ...placements, ...twins, ...matches.filter(({ isMerged }) => isMerged)];
  const used = new Set(written.flatMap(({ row }) => targetsOf(row)));
  const counts = new Map<Target, number>();
  for (const row of bill.rows) for (const target of targetsOf(row)) counts.set(target, (counts.get(target) ?? 0) + 1);
  return [...counts]
    .filter(([target]) => !target.isNew || used.has(target))
    .map(([{ named, name, kind, currency, isNew }, rows]) => ({ named, name, kind, currency, isNew, rows }))
    .sort((a, b) => b.rows - a.rows);
}

function checkView({ check, target, isStated }: CheckedAccount): BalanceCheck {
  const { against, currency, differenceMinor, row, nothingCompared, closing } = check;
  return defined({
    against,
    account: isStated || (target && !closing) ? target!.name : undefined,
    currency,
    agrees: differenceMinor === 0 && row === undefined,
    nothingCompared,
    difference: toMajor(differenceMinor, currency),
    row,
    closing: closing && { date: closing.date, amount: toMajor(closing.amountMinor, currency) },
  });
}

function sumsOf(additions: ImportPlan['additions']): Sum[] {
  const sums = new Map<string, Sum>();
  for (const { row } of additions) {
    const { type, currency, splits, amountMinor } = row;
    const sum = sums.get(type + currency) ?? { category: '', type, currency, amountMinor: 0, shares: 0, count: 0 };
    // What others owe of it is no spending.
    sum.amountMinor += splits?.reduce((own, share) => own + (share.account ? 0 : share.amountMinor), 0) ?? amountMinor;
    sum.count++;
    sums.set(type + currency, sum);
  }
  return [...sums.values()];
}
