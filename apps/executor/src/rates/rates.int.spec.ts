import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { useLedger } from '../testing/ledger-under-test.js';

const asked: string[] = [];
const feed = createServer(({ url }, response) => {
  const rates = url!.includes('2026-01-01')
    ? { '2026-03-02': { GBP: 0.8, CHF: 1 }, '2026-03-06': { GBP: 0.5, CHF: 1 } }
    : {};
  asked.push(url!);
  response.end(JSON.stringify({ base: 'EUR', rates }));
});
beforeAll(async () => {
  await once(feed.listen(0, '127.0.0.1'), 'listening');
  process.env.RATES_URL = `http://127.0.0.1:${(feed.address() as AddressInfo).port}/v1/`;
  process.env.RATES_SINCE = '2026-01-01';
});
afterAll(() => void feed.close());

const { newUser, toolset } = useLedger();

it('converts by what was charged, else by the latest rate, and lists what has neither', async () => {
  const user = await newUser().open({ 信用卡: 'card', 小李: 'person' });
  const yen = { currency: 'JPY', date: '2026-03-10', tags: ['日本'] };
  const splits = [
    { amount: 4000, category: '餐饮' },
    { amount: 8000, account: '小李', accountAmount: 400 },
  ];
  await user.add({ ...yen, amount: 12_000, account: '信用卡', accountAmount: 600, splits });
  await user.add({ ...yen, amount: 3000 });
  await user.add({ ...yen, amount: 1000, type: 'refund' });
  await user.add({ ...yen, amount: 7, date: '2026-02-01' });
  await user.add({ amount: 900, type: 'income' });
  await user.ok('set_rate', { currency: 'JPY', to: 'CNY', rate: 0.04, date: '2026-03-10' });
  await user.ok('set_rate', { currency: 'JPY', to: 'CNY', rate: 0.09, date: '2026-03-11' });
  const { converted, message } = await user.ok('get_summary', { year: 2026, convertTo: 'CNY' });
  expect(converted).toMatchObject({
    spent: 280,
    saved: 620,
    byTag: [{ tag: '日本', spent: 280 }],
    byPeriod: [{ period: '2026-03', income: 900, spent: 280, saved: 620 }],
    unconverted: [{ currency: 'JPY', spent: 7, income: 0 }],
  });
  expect(message).toContain('没有汇率而未计入：支出 JP¥7。结余 ¥620');
});

it("takes rates from the feed, and a stated one before the feed's of the same day", async () => {
  await toolset().tick(new Date('2026-04-10T12:00:00Z'));
  await toolset().tick(new Date('2026-04-10T12:30:00Z'));
  expect(asked).toEqual(['/v1/2026-01-01..2026-03-31', '/v1/2026-04-01..2026-04-10']);
  const user = newUser();
  for (const date of ['2026-03-04', '2026-03-08']) await user.add({ currency: 'GBP', amount: 8, date });
  const spent = async () => (await user.ok('get_summary', { convertTo: 'CHF' })).converted.spent;
  expect(await spent()).toBe(26);
  await user.ok('set_rate', { currency: 'GBP', to: 'CHF', rate: 1, date: '2026-03-06' });
  expect(await spent()).toBe(18);
  await user.ok('undo');
  expect(await spent()).toBe(26);
});

it('lists stated rates, corrects one either way round, and deletes one until that is undone', async () => {
  const user = newUser();
  const march = { currency: 'JPY', to: 'USD', rate: 150, date: '2026-03-01' };
  const april = { currency: 'EUR', to: 'USD', rate: 1.1, date: '2026-04-01' };
  const corrected = { ...march, currency: 'USD', to: 'JPY' };
  for (const rate of [march, april, corrected]) await user.ok('set_rate', rate);
  expect(await user.ok('list_rates')).toMatchObject({ rates: [april, corrected], total: 2 });
  expect((await user.ok('list_rates', { pageNum: 2, pageSize: 1 })).rates).toEqual([corrected]);

  const { rate: _rate, ...which } = march;
  await user.ok('delete_rate', which);
  expect((await user.call('delete_rate', which)).code).toBe('not_found');
  expect((await user.ok('undo')).message).toContain('1 USD = 150 JPY');
  expect((await user.ok('list_rates')).rates).toEqual([april, corrected]);
  expect((await newUser().ok('list_rates')).total).toBe(0);
});
