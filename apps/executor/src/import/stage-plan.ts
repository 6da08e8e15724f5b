import { type BillRow, partsOf } from '#ledger/bills';
import { type Call, inLanguage } from '#toolkit';
import { MAX_TAGS } from '../calls/content-arguments.js';
import { isSplit } from '../calls/content-of.js';
import { TRANSFERS } from '../core/book/categories.js';
import { fold, MAX_NAME_LENGTH, tidyName } from '../core/book/names.js';
import type { Batch, NewEntry, Replacement } from '../core/change/batch.js';
import type { StoredEntry } from '../core/entry/entry.js';
import { linesOf, mainCategory, type Side, sidesOf } from '../core/entry/lines.js';
import { type ImportPlan, isMisread, type Pair } from './plan/import-planner.js';
import { isUntouched, originsOf } from './plan/provenance.js';
import { linesOfRow, statedBy } from './plan/row-lines.js';

type Changes = Replacement['changes'];

/** Writes a plan into a batch, where nobody sees it yet. */
export async function stagePlan(batch: Batch, plan: ImportPlan, call: Call): Promise<void> {
  const edits = editsOf(plan);
  const total = plan.additions.length + edits.length;
  const message = inLanguage(call.locale, '正在导入', 'Importing');
  let done = 0;
  for (const part of partsOf(plan.additions)) {
    await batch.add(part.map(({ row, category }) => toEntry(row, category, plan, batch)));
    call.progress({ done: (done += part.length), total, message });
  }
  for (const part of partsOf(edits)) {
    await batch.replace(part);
    call.progress({ done: (done += part.length), total, message });
  }
}

function toEntry(row: BillRow, category: string, plan: ImportPlan, { book, id }: Batch): NewEntry {
  const { type, amountMinor, currency, date, remark, merchant, source } = row;
  const tags = row.tags && tagsOf(row.tags);
  return {
    type,
    lines: linesOfRow(row, sharesOf(row, category, plan), plan.accounts),
    amountMinor,
    currency,
    title: row.title || book.categories.nameOf(category),
    date,
    remark,
    source,
    origins: originsOf(row),
    importId: id,
    statedBy: statedBy(row, plan.accounts),
    ...(merchant && { merchant }),
    ...(tags?.length && { tags }),
  };
}

function sharesOf(row: BillRow, category: string, { accounts, categories }: ImportPlan): Side[] {
  if (!row.splits || row.type === 'transfer') return [{ category, amountMinor: row.amountMinor }];
  return row.splits.map(({ amountMinor, account, category: name = '' }) => {
    const target = accounts.of(account, row.currency);
    return target
      ? { amountMinor, account: accounts.keyOf(target), charged: account!.charged }
      : { amountMinor, category: categories.of({ ...row, category: name }) };
  });
}

function tagsOf(written: string[]): string[] {
  const tags = written.map((tag) => [...tidyName(tag).replace(/^[#＃\s]+/, '')].slice(0, MAX_NAME_LENGTH).join(''));
  return [...new Map(tags.filter(Boolean).map((tag) => [fold(tag), tag])).values()].slice(0, MAX_TAGS);
}

/** One replacement for each entry, however many rows touch it. */
function editsOf(plan: ImportPlan): Replacement[] {
  const edits = new Map<string, Replacement>();
  const edit = (entry: StoredEntry, change: (now: StoredEntry) => Changes): void => {
    const { changes } = edits.get(entry._id.toHexString()) ?? {};
    edits.set(entry._id.toHexString(), { entry, changes: { ...changes, ...change({ ...entry, ...changes }) } });
  };
  for (const { row, entry } of plan.twins) {
    edit(entry, (now) => ({ ...standingFor(row, now, plan), ...asWalletHasIt({ row, entry: now }, plan) }));
  }
  for (const { row, entry, imported } of plan.matches.filter(({ isMerged }) => isMerged)) {
    edit(entry, (now) => ({
      ...standingFor(row, now, plan, imported?.origins),
      ...onItsAccount({ row, entry: now }, plan),
    }));
    if (imported) edit(imported, () => ({ origins: [], deleted: true }));
  }
  for (const pair of plan.placements) {
    const changes = isMisread(pair) ? asRowHasIt(pair, plan) : onItsAccount(pair, plan);
    // The row is remembered as it is read now, too.
    const origins = [...new Set([...pair.entry.origins!, ...originsOf(pair.row)])];
    edit(pair.entry, () => ({ ...changes, origins, statedBy: statedBy(pair.row, plan.accounts) }));
  }
  for (const entry of plan.transfers) edit(entry, asTransfer);
  return [...edits.values()];
}

/** The entry stands for the row from now on. */
function standingFor(row: BillRow, entry: StoredEntry, { accounts }: ImportPlan, origins = originsOf(row)): Changes {
  const merchant = entry.merchant ?? row.merchant;
  // What version 0.1 imported stays marked as such, until its own bill comes again.
  const isOfVersion1 = entry.origins?.length && !entry.statedBy;
  const stated = [...new Set([...(entry.statedBy ?? []), ...statedBy(row, accounts)])];
  return {
    origins: [...(entry.origins ?? []), ...origins],
    ...((stated.length > 0 || !isOfVersion1) && { statedBy: stated }),
    ...(merchant && { merchant }),
  };
}

/** The entry stays as its owner wrote it, but a bill knows best which account paid. */
function onItsAccount({ row, entry }: Pair, { accounts }: ImportPlan): Changes {
  if (!accounts.own(row) || entry.statedBy?.length) return {};
  const { own, shares } = sidesOf(entry.lines);
  if (entry.type === 'transfer' && own.account && shares[0]!.account) return {};
  const lines = linesOfRow({ ...row, type: entry.type }, shares, accounts);
  return { lines: lines.map((line, at) => (line.account || !entry.lines[at]!.account ? line : entry.lines[at]!)) };
}

/** A wallet knows the merchant and a transfer's other side, where the card's statement names only the wallet. */
function asWalletHasIt(pair: Pair, plan: ImportPlan): Changes {
  const { row, entry } = pair;
  if (!entry.statedBy?.length || isSplit(entry) || row.identity.refundOf || entry.source === row.source) return {};
  if (row.account?.isOwn && row.type !== 'transfer') return {};
  if (!isUntouched(entry))
    return row.type === 'transfer' && row.other ? { ...asRowHasIt(pair, plan), date: entry.date } : {};
  if (row.account?.isOwn && !row.other) return {};
  return { ...asRowHasIt(pair, plan), date: entry.date, title: row.title || entry.title, merchant: row.merchant };
}

function asRowHasIt({ row, entry }: Pair, plan: ImportPlan): Changes {
  const isSameKind = entry.type === row.type && entry.source === row.source;
  const category = isSameKind ? mainCategory(entry.lines) : plan.categories.of(row);
  const { type, date, amountMinor, currency } = row;
  return { type, date, amountMinor, currency, lines: linesOfRow(row, sharesOf(row, category, plan), plan.accounts) };
}

function asTransfer({ type, lines, amountMinor }: StoredEntry): Changes {
  const { own } = sidesOf(lines);
  const [from, to] = type === 'expense' ? [own, {}] : [{}, own];
  return {
    type: 'transfer',
    lines: linesOf('transfer', { own: from, shares: [{ ...to, category: TRANSFERS, amountMinor }] }),
  };
}
