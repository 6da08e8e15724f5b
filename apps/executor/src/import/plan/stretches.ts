import { type BillRow, inChunks } from '#ledger/bills';
import { addDays } from '../../wording/period.js';
import { WITHIN_A_DAY } from './matches.js';

/** Few enough that most of a stretch's entries have none of them, and enough for a small bill to be one query. */
const AMOUNTS_PER_STRETCH = 500;

/** Some days, and the amounts that are looked for on them. */
export interface Stretch {
  first: string;
  last: string;
  amounts: number[];
}

/** Where an entry may be that is the same payment as one of the rows. Newest first, and no day is in two. */
export async function stretchesOf(rows: BillRow[]): Promise<Stretch[]> {
  const byDay = new Map<string, number[]>();
  const near = new Map<string, string[]>();
  await inChunks(rows, ({ date, amountMinor, account, other }) => {
    const amounts = [amountMinor, ...[account, other].flatMap((side) => side?.charged?.amountMinor ?? [])];
    if (!near.has(date))
      near.set(
        date,
        WITHIN_A_DAY.map((later) => addDays(date, later)),
      );
    for (const day of near.get(date)!) if (!byDay.get(day)?.push(...amounts)) byDay.set(day, [...amounts]);
  });
  const stretches: Stretch[] = [];
  for (const day of [...byDay.keys()].sort().reverse()) {
    const open = stretches.at(-1);
    const amounts = byDay.get(day)!;
    if (!open || open.amounts.length >= AMOUNTS_PER_STRETCH) stretches.push({ first: day, last: day, amounts });
    else Object.assign(open, { first: day, amounts: open.amounts.concat(amounts) });
  }
  return stretches;
}
