import assert from 'node:assert/strict';
import { DateTime } from 'luxon';
import type { Stack, User } from '../support/index.js';
import { type Figure, longCall, repeatedly } from './measure.js';

const MONTH = { startDate: '2020-06-01', endDate: '2020-06-30' };
const MONTH_BEFORE = { compareStartDate: '2020-05-01', compareEndDate: '2020-05-31' };
const IN_THE_MONTH = 300;
const ACCOUNTS = Array.from({ length: 20 }, (_, n) => `Account ${n + 1}`);

const daysFrom = (start: string, count: number) =>
  Array.from({ length: count }, (_, days) => DateTime.fromISO(start).plus({ days }).toISODate()!);

/** Each is asked of the month, and must find something. */
const QUESTIONS: [what: string, tool: string, args: object, found: (result: any) => unknown][] = [
  ...['merchant', 'account', 'owner', 'tag', 'weekday'].map((groupBy): (typeof QUESTIONS)[number] => [
    `A month by ${groupBy}`,
    'get_summary',
    { ...MONTH, groupBy },
    ({ byGroup }) => byGroup[0],
  ]),
  ['A month without some things', 'get_summary', { ...MONTH, exclude: ['Housing', 'Shop 1'] }, ({ count }) => count],
  ["A month's daily average", 'get_summary', { ...MONTH, average: 'day' }, ({ average }) => average.amounts[0]],
  [
    'What moved most in a month',
    'get_summary',
    { ...MONTH, ...MONTH_BEFORE, groupBy: 'merchant' },
    ({ moved }) => moved[0],
  ],
  ["A month's largest entries", 'list_items', { ...MONTH, sort: 'largest' }, ({ items }) => items[0]],
  ['A budget that carries over', 'get_budgets', { month: '2020-06' }, ({ budgets }) => budgets[0].carried],
  ['Recurring charges', 'list_schedules', { suggest: true }, ({ suggestions }) => suggestions[0]],
];

/** Reads one month, and all balances, while the same user's other entries, in the years either side of it, grow tenfold. */
export async function benchLargeLedger(stack: Stack, fewer = 100_000, times = 300): Promise<Figure[]> {
  const user = await stack.signUp();
  // They end before the 800 days in which recurring charges are looked for.
  const otherDays = daysFrom('2013-01-01', 3650).filter(
    (day) => day < MONTH_BEFORE.compareStartDate || day > MONTH.endDate,
  );
  const summary = async () => assert.equal((await user.tool('get_summary', MONTH)).count, IN_THE_MONTH);
  const page = async () => assert.equal((await user.tool('list_items', MONTH)).total, IN_THE_MONTH);
  const balances = async () => assert.equal((await user.tool('list_accounts')).accounts.length, ACCOUNTS.length);
  const reads = [
    { what: "A month's summary", read: summary, atMost: 1.5 },
    { what: "A month's first page", read: page, atMost: 1.5 },
    { what: "20 accounts' balances", read: balances, atMost: 2 },
    ...QUESTIONS.map(([what, tool, args, found]) => ({
      what,
      read: async () => assert.ok(found(await user.tool(tool, args)), what),
      atMost: 1.5,
    })),
  ];
  const costs = async () => {
    await repeatedly(3 * times, 4, (n) => reads[n % reads.length]!.read());
    const medians = [];
    for (const { read } of reads) medians.push((await repeatedly(times, 1, read)).medianMs);
    return medians;
  };
  // An import looks through all entries on its days, so bills that overlap would take most of the benchmark's time.
  const span = Math.floor(otherDays.length / ACCOUNTS.length);
  const daysOf = (account: string) => otherDays.slice(ACCOUNTS.indexOf(account) * span).slice(0, span);
  let added = 0;
  const add = (account: string, days: string[], count: number) =>
    addEntries(user, account, days, (added += count) - count, count);

  for (const name of ACCOUNTS) await user.tool('edit_account', { action: 'add', name, kind: 'bank', balance: 1000 });
  await add(ACCOUNTS[0]!, daysFrom(MONTH.startDate, 30), IN_THE_MONTH);
  await add(ACCOUNTS[0]!, daysFrom(MONTH_BEFORE.compareStartDate, 31), IN_THE_MONTH);
  await user.tool('set_budget', { amount: 5000, month: '2020-05', carryOver: true });
  for (const months of [1, 2, 3]) {
    const date = DateTime.now().minus({ months }).toISODate();
    await user.tool('create_item', { title: 'Netflix', category: 'Entertainment', amount: 15, date });
  }
  for (const account of ACCOUNTS) await add(account, daysOf(account), fewer / ACCOUNTS.length);
  const small = await costs();
  for (const account of ACCOUNTS) await add(account, daysOf(account), (9 * fewer) / ACCOUNTS.length);
  const large = await costs();

  return reads.flatMap(({ what, atMost }, n) => [
    { what: `${what}, among ${fewer.toLocaleString('en')} entries`, value: small[n]!, unit: 'ms' },
    { what: `${what}, among ${(10 * fewer).toLocaleString('en')}`, value: large[n]!, unit: 'ms' },
    { what: 'The larger against the smaller', value: large[n]! / small[n]!, unit: '×', target: { atMost } },
  ]);
}

/** Each entry has an amount of its own, so that none is taken for a duplicate. */
async function addEntries(user: User, account: string, days: string[], first: number, count: number): Promise<void> {
  const row = (n: number) => `${days[n % days.length]},Shop ${n % 500},${(-(n + 1) / 100).toFixed(2)}`;
  const rows = Array.from({ length: count }, (_, n) => row(first + n));
  const fileId = await user.upload('bank.csv', ['Date,Description,Amount', ...rows].join('\n'));
  assert.equal((await longCall(user, 'import_bill', { fileId, account })).imported, count);
}
