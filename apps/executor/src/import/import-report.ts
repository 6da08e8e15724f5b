import type {
  BalanceCheck,
  BillAccount,
  BillPair,
  BillRowView,
  ImportReport,
  ItemType,
  NewRow,
  Side,
} from '#ledger/api';
import type { Bill, BillRow, Wording } from '#ledger/bills';
import { toMajor } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import { contentView, sideView } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import { OTHER } from '../core/book/categories.js';
import { defined } from '../core/book/part.js';
import type { Sum } from '../core/entry/entries.js';
import type { Evidence } from '../core/entry/evidence.js';
import { mainCategory } from '../core/entry/lines.js';
import { groupBy } from '../core/group-by.js';
import type { Revision } from '../matching/regroup.js';
import { doubtInWords, typeDoubtInWords } from '../reviews/review-view.js';
import { MERCHANTS_PER_PAGE } from '../rules/unsorted.js';
import { inMajorUnits, totalsOf } from '../summary/totals.js';
import { brief } from '../wording/phrases.js';
import type { BookComparison } from './book-checks.js';
import type { CheckedAccount } from './closing-balances.js';
import { reportInWords, warningsOf } from './import-words.js';
import type { RowPair } from './plan/chosen-pairs.js';
import type { ImportPlan } from './plan/import-planner.js';
import type { Target } from './plan/row-accounts.js';

/** A model pays for each line that it reads. */
const MAX_LISTED = { model: 10, direct: 500 };
const SAMPLE_ROWS = 5;

export interface Planned {
  bill: Bill;
  plan: ImportPlan;
  checked: CheckedAccount[];
  compared: BookComparison[];
}

export function reportOf(planned: Planned, dryRun: boolean, book: Book, call: Call): ImportReport {
  const { bill, plan, checked, compared } = planned;
  const { additions, revisions, rowOf } = plan;
  const said = ({ zh, en }: Wording): string => inLanguage(call.locale, zh, en);
  const most = MAX_LISTED[call.caller];
  const sums = sumsOf(additions);
  // Rows that could not be read come first, since those are the ones to mend.
  const skipped = bill.skipped.toSorted((a, b) => Number(b.code === 'unreadable') - Number(a.code === 'unreadable'));
  const pairs = plan.pairs.toSorted((a, b) => Number(!a.doubt) - Number(!b.doubt) || a.row.row - b.row.row);
  const unsure = pairs.filter(({ doubt }) => doubt);
  const doubtful = additions.filter(({ content }) => content!.reviews?.some(({ doubt }) => !doubt));
  doubtful.sort((a, b) => rowOf.get(a.evidence[0]!)!.row - rowOf.get(b.evidence[0]!)!.row);
  const unsorted = additions.filter(({ content }) => mainCategory(content!.lines) === OTHER);
  const shown = new Set(pairs.slice(0, most).flatMap(({ sides }) => sides.map(({ evidence }) => evidence)));
  const holders = new Map<Evidence, Revision>();
  for (const revision of revisions) for (const one of revision.evidence) if (shown.has(one)) holders.set(one, revision);
  const sideOf = (evidence: Evidence): Side => {
    const { entry, entryId } = holders.get(evidence)!;
    return defined({
      ...sideView(evidence, book),
      itemId: entry || !dryRun ? entryId : undefined,
      row: rowOf.get(evidence)?.row,
    });
  };
  const viewOf = ({ evidence, content }: Revision): BillRowView =>
    rowView({ ...content!, row: rowOf.get(evidence[0]!)!.row });
  const newest = (count: number): Revision[] => additions.slice(-count).reverse();
  const newRowOf = (revision: Revision): NewRow => {
    const { category, account, toAccount } = contentView(revision.content!, book);
    return defined({ ...viewOf(revision), category, account, toAccount });
  };

  const report: Omit<ImportReport, 'message'> = defined({
    dryRun,
    source: bill.kind,
    layout: bill.layout && said(bill.layout),
    imported: additions.length,
    duplicates: bill.rows.length - additions.length,
    merged: plan.merged,
    placed: plan.placed,
    hasChanges:
      additions.length + plan.merged + plan.placed > 0 ||
      revisions.some(({ isChanged }) => isChanged) ||
      (bill.rows.length === 0 && Boolean(bill.accounts?.length)),
    skippedCount: skipped.length,
    skipped: skipped.slice(0, most).map(({ row, code, reason }) => ({ row, code, reason: said(reason) })),
    pairCount: pairs.length,
    pairs: pairs.slice(0, most).map((pair) => pairView(pair, sideOf, call.locale)),
    reviewCount: unsure.filter(({ isChosen }) => !isChosen).length + doubtful.length,
    possibleDuplicateCount: unsure.length,
    possibleDuplicates: unsure.slice(0, most).map(({ row, sides: [, { evidence }], isAlike, isJoined }) => ({
      ...rowView(row),
      item: { id: holders.get(evidence)!.entryId, date: evidence.facts.date, title: brief(evidence.facts.title) },
      likely: isAlike,
      merged: isJoined,
    })),
    doubtfulCount: doubtful.length,
    doubtful: doubtful.slice(0, most).map((revision) => {
      const lead = revision.evidence[0]!;
      return { ...viewOf(revision), reason: typeDoubtInWords(lead, call.locale), choices: lead.row!.doubt!.choices };
    }),
    accounts: accountsOf(planned).slice(0, most),
    withoutAccount: additions.filter(({ content }) => content!.lines.every(({ account }) => !account)).length,
    checks: checked.slice(0, most).map(checkView),
    bookChecks: compared
      .slice(0, most)
      .map(({ target: { name, currency }, period: [startDate, endDate], differenceMinor }) => ({
        ...{ account: name, currency, startDate, endDate },
        agrees: differenceMinor === 0,
        difference: toMajor(differenceMinor, currency),
      })),
    unproven: bill.unproven && said(bill.unproven),
    remembered: bill.remembered,
    totals: totalsOf(sums, call.currency).map(inMajorUnits),
    unsorted: unsorted.length,
    unsortedMerchants: dryRun ? commonestMerchants(unsorted) : undefined,
    sample: dryRun ? newest(SAMPLE_ROWS).map(newRowOf) : undefined,
    newRows: dryRun && call.caller === 'direct' ? withChoices(newest(most), plan, newRowOf) : undefined,
    warnings: [...bill.warnings, ...warningsOf(planned, call.locale)].map(said),
  });
  return { message: reportInWords(report, sums, call), ...report };
}

/** A row keeps its direction. One that is joined to another, or is a fee that another implies, keeps its type. */
function withChoices(
  revisions: Revision[],
  { rows, rowOf }: ImportPlan,
  viewOf: (revision: Revision) => NewRow,
): ImportReport['newRows'] {
  const firstRows = new Map(rows.toReversed().map((row) => [row.row, row]));
  return revisions.map((revision) => {
    const [view, row] = [viewOf(revision), rowOf.get(revision.evidence[0]!)!];
    const types: ItemType[] = row.isIncoming ? ['income', 'refund', 'transfer'] : ['expense', 'transfer'];
    const isFree = revision.evidence.length === 1 && firstRows.get(row.row) === row;
    return { ...view, choices: [...new Set([...(isFree ? types : []), view.type])] };
  });
}

function rowView({
  row,
  date,
  type,
  amountMinor,
  currency,
  title,
}: Pick<BillRow, 'row' | 'date' | 'type' | 'amountMinor' | 'currency' | 'title'>): BillRowView {
  return { row, date, type, amount: toMajor(amountMinor, currency), currency, title: brief(title) };
}

function pairView(pair: RowPair, sideOf: (evidence: Evidence) => Side, locale: string): BillPair {
  const {
    row,
    sides: [ours, theirs],
    isTransfer,
    isJoined,
    doubt,
    isChosen,
  } = pair;
  const reason = doubt && !isChosen ? doubtInWords(doubt, locale) : undefined;
  return defined({
    row: row.row,
    sides: [sideOf(ours.evidence), sideOf(theirs.evidence)],
    isTransfer,
    joined: isJoined,
    reason,
  });
}

const commonestMerchants = (unsorted: Revision[]): ImportReport['unsortedMerchants'] =>
  [...groupBy(unsorted, ({ content }) => content!.merchant ?? content!.title)]
    .map(([merchant, rows]) => ({ merchant, count: rows.length }))
    .sort((a, b) => b.count - a.count)
    .slice(0, MERCHANTS_PER_PAGE);

/** Those that the bill's rows are on. One that is not in the book is listed only if the import adds it. */
function accountsOf({ bill, plan: { accounts } }: Planned): BillAccount[] {
  const counts = new Map<Target, number>();
  for (const row of bill.rows) {
    const shares = row.splits?.map(({ account }) => accounts.of(account, row.currency)) ?? [];
    for (const target of [accounts.own(row), accounts.other(row), ...shares]) {
      if (target?.key) counts.set(target, (counts.get(target) ?? 0) + 1);
    }
  }
  return [...counts]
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

function sumsOf(additions: Revision[]): Sum[] {
  const sums = new Map<string, Sum>();
  for (const { content } of additions) {
    const { type, currency, lines } = content!;
    const sum = sums.get(type + currency) ?? { category: '', type, currency, amountMinor: 0, shares: 0, count: 0 };
    // What others owe of it is no spending.
    for (const { category, amountMinor } of lines) if (category) sum.amountMinor += Math.abs(amountMinor);
    sum.count++;
    sums.set(type + currency, sum);
  }
  return [...sums.values()];
}
