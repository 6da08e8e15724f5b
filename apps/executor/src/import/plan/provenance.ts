import type { BillRow, Identity } from '#ledger/bills';
import { isSplit } from '../../calls/content-of.js';
import type { StoredEntry } from '../../core/entry/entry.js';
import { identityIn, isFrom, toOrigin } from '../../core/entry/origin.js';

/** An export's row also stands for the entry that it was first recorded as. */
export function originsOf({ source, identity, firstId }: BillRow): string[] {
  const first = firstId && firstId !== identity.key ? [toOrigin(source, { key: firstId, party: '', text: '' })] : [];
  return [...first, toOrigin(source, identity)];
}

/** The rows of one source that an entry stands for. */
export const identitiesOf = ({ origins = [] }: StoredEntry, source: string): Identity[] =>
  origins.filter((origin) => isFrom(source, origin)).map(identityIn);

/** Whether it is just as an import added it, so that another bill may overwrite it. */
export const isUntouched = ({ changeId, importId }: StoredEntry): boolean => Boolean(importId?.equals(changeId));

/** Whether it came from a bill, and its latest change is an import or a move. An earlier edit may hide behind a move. */
export const isLastOfBatch = (entry: StoredEntry): boolean =>
  !entry.deleted && Boolean(entry.source && entry.changeId?.equals(entry.batchId)) && !isSplit(entry);

export function spanOf(rows: BillRow[]): [first: string, last: string] {
  const days = [...new Set(rows.map(({ date }) => date))].sort();
  return [days[0]!, days.at(-1)!];
}
