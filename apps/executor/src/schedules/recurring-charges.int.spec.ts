import { useLedger } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();

it('finds what recurs, until it has a schedule', async () => {
  const user = newUser({ locale: 'en-US', currency: 'USD' });
  const charges: [string, number, string][] = [
    ['NETFLIX.COM 8841234', 15.49, '2026-01-08'],
    ['NETFLIX.COM 9912345', 15.49, '2026-02-09'],
    ['Netflix.com', 17.99, '2026-03-08'],
    ['Apple', 2.99, '2025-12-31 2026-01-31 2026-02-28'],
    ['Apple', 10.99, '2026-01-05 2026-02-05 2026-03-05'],
    ['Apple', 999, '2026-02-14'],
    ['Cleaner', 60, '2026-02-20 2026-02-27 2026-03-06 2026-03-13'],
    ['Domain', 12, '2024-06-01 2025-06-02'],
    ['Cancelled gym', 45, '2025-09-01 2025-10-01 2025-11-01'],
    ['Only twice', 20, '2026-02-01 2026-03-01'],
    ['Lunch', 12, '2025-12-02 2025-12-03 2025-12-12 2026-01-02 2026-02-02 2026-03-02'],
  ];
  for (const [title, amount, days] of charges)
    await Promise.all(days.split(' ').map((date) => user.add({ title, amount, date })));
  const found = async () => (await user.ok('list_schedules', { suggest: true })).suggestions;
  const all = await found();
  expect(all).toMatchObject([
    { title: 'Cleaner', every: 'week', start: '2026-03-20' },
    { title: 'Netflix.com', amount: 17.99, every: 'month', start: '2026-04-08', seen: { times: 3, varies: true } },
    { title: 'Apple', amount: 10.99 },
    { title: 'Apple', amount: 2.99 },
    { title: 'Domain', every: 'year', start: '2026-06-02' },
  ]);

  const { seen, ...apple } = all[2];
  expect((await user.ok('edit_schedule', { action: 'add', ...apple })).recorded).toBe(0);
  await user.ok('edit_schedule', { action: 'add', title: 'Maria', category: 'Housing', amount: 60, every: 'week' });
  expect((await found()).map(({ amount }) => amount)).toEqual([17.99, 2.99, 12]);
  expect((await user.ok('list_schedules')).suggestions).toBeUndefined();
});
