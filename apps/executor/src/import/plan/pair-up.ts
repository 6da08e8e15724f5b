import { inChunks } from '#ledger/bills';
import { addDays } from '../../wording/period.js';

interface Dated {
  date: string;
}

export interface Pairing<Row, Entry> {
  /** A row and an entry can be paired where they share one of these. */
  keysOfRow(row: Row): string[];
  keysOfEntry(entry: Entry): string[];
  /** How many days an entry may be after its row, the likeliest first. */
  days: number[];
  /** The ranks that `rank` gives, the best first. Any other rules a pair out. */
  ranks: number[];
  rank(row: Row, entry: Entry): number;
}

/** Of look-alikes on one day. It keeps a bill of nothing else from taking quadratic time. */
const MAX_TRIED = 20;

/** Pairs rows with entries one to one: the best ranked first, and among those the nearest in days. */
export async function pairUp<Row extends Dated, Entry extends Dated>(
  rows: Row[],
  entries: Entry[],
  { keysOfRow, keysOfEntry, days, ranks, rank }: Pairing<Row, Entry>,
): Promise<Map<Row, Entry>> {
  const pairs = new Map<Row, Entry>();
  const free = new Map<string, Map<string, Entry[]>>();
  await inChunks(entries, (entry) => {
    for (const key of keysOfEntry(entry)) {
      const byDay = free.get(key) ?? free.set(key, new Map()).get(key)!;
      if (!byDay.get(entry.date)?.push(entry)) byDay.set(entry.date, [entry]);
    }
  });
  if (free.size === 0) return pairs;
  const hopeful: Row[] = [];
  await inChunks(rows, (row) => keysOfRow(row).some((key) => free.has(key)) && hopeful.push(row));
  const taken = new Set<Entry>();
  const take = (row: Row, alike: Entry[] = [], wanted: number): void => {
    for (let at = alike.length - 1; at >= Math.max(0, alike.length - MAX_TRIED) && !pairs.has(row); at--) {
      if (taken.has(alike[at]!) || rank(row, alike[at]!) !== wanted) continue;
      pairs.set(row, alike.splice(at, 1)[0]!);
      taken.add(pairs.get(row)!);
    }
  };
  for (const wanted of ranks) {
    for (const later of days) {
      const shifted = new Map<string, string>();
      await inChunks(hopeful, (row) => {
        if (pairs.has(row)) return;
        const day = shifted.get(row.date) ?? shifted.set(row.date, addDays(row.date, later)).get(row.date)!;
        for (const key of keysOfRow(row)) take(row, free.get(key)?.get(day), wanted);
      });
    }
  }
  return pairs;
}
