import type { ItemType } from '#ledger/api';
import { type BillRow, inChunks } from '#ledger/bills';
import type { Book } from '../../core/book/book.js';
import { extended } from '../../core/book/part.js';
import type { Evidence } from '../../core/entry/evidence.js';
import { decide } from '../../matching/corrections.js';
import type { Pair } from '../../matching/match.js';
import type { Payment } from '../../matching/payment.js';
import { matchPayments, regroup, releaseUnpaired, type Revision } from '../../matching/regroup.js';
import type { AccountChoices } from './row-accounts.js';

/** Each round matches the bill again. A pair that comes up later stays open as a review. */
const MAX_ANSWER_ROUNDS = 5;

export interface ImportChoices {
  accounts: AccountChoices;
  /** `mergeAll` also joins the pairs whose categories clash. */
  onMatch: 'auto' | 'keep' | 'merge' | 'mergeAll';
  mergeRows: Set<number>;
  keepRows: Set<number>;
  rowTypes: Map<number, ItemType>;
}

/** A pair that has a row of the bill as its first side. */
export interface RowPair extends Pair {
  row: BillRow;
  /** The call's own arguments settled it. */
  isChosen?: true;
}

/** Matches the payments. Where the call's arguments answer some pairs, it matches them again with those answers. */
export async function matchAsChosen(
  payments: Payment[],
  fresh: Evidence[],
  rowOf: Map<Evidence, BillRow>,
  book: Book,
  choices: ImportChoices,
): Promise<{ revisions: Revision[]; pairs: RowPair[] }> {
  const kept = choices.onMatch === 'keep' ? fresh : [];
  for (const { row } of kept) row!.isKept = true;
  const isNew = new Set(fresh);
  const ofBill = async (all: Pair[]): Promise<RowPair[]> => {
    const found: RowPair[] = [];
    await inChunks(all, (pair) => {
      const [a, b] = pair.sides;
      const isFirst = isNew.has(a.evidence) || (!isNew.has(b.evidence) && rowOf.has(a.evidence));
      const sides: Pair['sides'] = isFirst ? [a, b] : [b, a];
      const row = rowOf.get(sides[0].evidence);
      const isNews = pair.doubt ?? (a.entryId !== b.entryId || (row && choices.keepRows.has(row.row)));
      if (row && isNews) found.push(extended(pair, { sides, row }));
    });
    return found;
  };

  let matched = await matchPayments(payments, book);
  let pairs = await ofBill(matched.pairs);
  let chosen: RowPair[] = [];
  // Parting a pair brings up the next best, which `mergeRows` or `keepRows` may name too.
  for (let round = 0; round < MAX_ANSWER_ROUNDS; round++) {
    const given: ImportChoices = round === 0 ? choices : { ...choices, onMatch: 'auto' };
    const settled = pairs.flatMap((pair): RowPair | [] => {
      const answer = answerTo(pair, rowOf, given);
      if (answer) decide(pair.sides[0].evidence, pair.sides[1].evidence, answer);
      return answer ? { ...pair, isJoined: answer === 'same', isChosen: true } : [];
    });
    if (settled.length === 0) break;
    chosen = chosen.concat(settled);
    const answered = new Set(settled.map(({ sides }) => sides[0].entryId));
    for (const payment of payments) payment.isChanged ||= answered.has(payment.entryId);
    matched = await matchPayments(payments, book);
    pairs = await ofBill(matched.pairs);
  }
  releaseUnpaired(kept, matched);
  return { revisions: await regroup(matched), pairs: [...chosen, ...pairs] };
}

function answerTo(
  pair: RowPair,
  rowOf: Map<Evidence, BillRow>,
  choices: ImportChoices,
): 'same' | 'different' | undefined {
  const { onMatch, mergeRows, keepRows } = choices;
  const isIn = (rows: Set<number>): boolean =>
    pair.sides.some(({ evidence }) => rows.has(rowOf.get(evidence)?.row ?? 0));
  if (isIn(keepRows)) return 'different';
  if (!pair.doubt) return undefined;
  const isLikely = pair.isJoined || pair.doubt === 'kept' || (pair.doubt === 'account' && !pair.isTransfer);
  const isMerged = onMatch.startsWith('merge') && (isLikely || (onMatch === 'mergeAll' && pair.doubt === 'category'));
  return isMerged || isIn(mergeRows) ? 'same' : undefined;
}
