import type { ImportReport, ItemType } from '#ledger/api';
import type { Decisions } from './import-job';

type Pair = ImportReport['possibleDuplicates'][number];
type Doubt = ImportReport['doubtful'][number];

export type Way = 'keep' | 'merge';

/** What the user has chosen in a preview. Each choice names what it was about, so it outlasts a new reading of the bill. */
export interface Choices {
  /** For the pairs that have no choice of their own. */
  onMatch?: Way;
  pairs?: Record<string, Way>;
  types?: Record<string, ItemType>;
}

/** With its entry, so that a row is never merged into one that the user has not seen. */
export const pairKey = ({ row, item }: Pair): string => `${row} ${item.id}`;

export const doubtKey = ({ row, title }: Doubt): string => `${row} ${title}`;

/** The import's arguments for a report's rows. A pair that was not chosen for is merged if it is likely. */
export function decisionsOf({ onMatch = 'keep', pairs = {}, types = {} }: Choices, report: ImportReport): Decisions {
  const isMerged = (pair: Pair): boolean => (pairs[pairKey(pair)] ?? (pair.likely ? 'merge' : onMatch)) === 'merge';
  const mergeRows = report.possibleDuplicates.filter((pair) => !pair.merged && isMerged(pair)).map(({ row }) => row);
  const rowTypes = report.doubtful.flatMap((doubt) => {
    const type = types[doubtKey(doubt)];
    return type ? { row: doubt.row, type } : [];
  });
  return {
    onMatch,
    mergeRows: mergeRows.length > 0 ? mergeRows : undefined,
    rowTypes: rowTypes.length > 0 ? rowTypes : undefined,
  };
}
