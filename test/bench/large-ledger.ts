import assert from 'node:assert/strict';
import { DateTime } from 'luxon';
import type { Stack, User } from '../support/index.js';
import { type Figure, longCall, repeatedly } from './measure.js';

const MONTH = { startDate: '2020-06-01', endDate: '2020-06-30' };
const IN_THE_MONTH = 300;
const BILL_ROWS = 100_000;

const daysFrom = (start: string, count: number) =>
  Array.from({ length: count }, (_, days) => DateTime.fromISO(start).plus({ days }).toISODate()!);

/** Reads one month while the same user's other entries, in the years either side of it, grow tenfold. */
export async function benchLargeLedger(stack: Stack): Promise<Figure[]> {
  const user = await stack.signUp();
  const otherDays = daysFrom('2015-01-01', 3650).filter((day) => day < MONTH.startDate || day > MONTH.endDate);
  const summary = async () => assert.equal((await user.tool('get_summary', MONTH)).count, IN_THE_MONTH);
  const page = async () => assert.equal((await user.tool('list_items', MONTH)).total, IN_THE_MONTH);
  const costs = async () => {
    await repeatedly(1000, 4, (n) => (n % 2 ? summary() : page()));
    return [(await repeatedly(300, 1, summary)).medianMs, (await repeatedly(300, 1, page)).medianMs] as const;
  };

  await addEntries(user, daysFrom(MONTH.startDate, 30), 0, IN_THE_MONTH);
  await addEntries(user, otherDays, BILL_ROWS, BILL_ROWS);
  const small = await costs();
  for (let bill = 2; bill <= 10; bill++) await addEntries(user, otherDays, bill * BILL_ROWS, BILL_ROWS);
  const large = await costs();

  return ["A month's summary", "A month's first page"].flatMap((what, n) => [
    { what: `${what}, among 100,000 entries`, value: small[n]!, unit: 'ms' },
    { what: `${what}, among 1,000,000`, value: large[n]!, unit: 'ms' },
    { what: 'The larger against the smaller', value: large[n]! / small[n]!, unit: '×', target: { atMost: 1.5 } },
  ]);
}

/** Each entry has an amount of its own, so that none is taken for a duplicate. */
async function addEntries(user: User, days: string[], first: number, count: number): Promise<void> {
  const row = (n: number) => `${days[n % days.length]},Shop ${n % 500},${(-(n + 1) / 100).toFixed(2)}`;
  const rows = Array.from({ length: count }, (_, n) => row(first + n));
  const fileId = await user.upload('bank.csv', ['Date,Description,Amount', ...rows].join('\n'));
  assert.equal((await longCall(user, 'import_bill', { fileId })).imported, count);
}
