import fc from 'fast-check';
import { useLedger } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();

it("takes a change in a fund's stated balance for a gain or a loss", async () => {
  const user = await newUser({ locale: 'en-US', currency: 'USD' }).open({ Bank: 'bank', Fund: 'investment' });
  await user.ok('set_balance', { account: 'Fund', amount: 1000, date: '2026-01-31' });
  await user.ok('create_item', { title: 'Buy', amount: 500, account: 'Bank', toAccount: 'Fund', date: '2026-02-10' });
  await user.ok('set_balance', { account: 'Fund', amount: 1620, date: '2026-02-28' });
  expect(await user.ok('set_balance', { account: 'Fund', amount: 1600 })).toMatchObject({
    message: expect.stringContaining('Fund $1,600 (a loss of $20, a gain of $100 in all since Jan 31)'),
    account: { unexplained: 0, gain: { latest: -20, total: 100, since: '2026-01-31' } },
  });
  const { statedBalances } = await user.ok('list_accounts', { account: 'Fund' });
  expect(statedBalances.map(({ gain }) => gain)).toEqual([-20, 120, undefined]);
  expect((await user.ok('get_summary')).totals).toMatchObject([{ income: 0, spent: 0 }]);
});

it('gains its last worth less its first and what was put in, to the cent', async () => {
  const cents = fc.integer({ min: 1, max: 10 ** 9 });
  const aYear = fc.record({ worth: cents, moved: cents, isSale: fc.boolean() });
  const holds = fc.asyncProperty(fc.array(aYear, { minLength: 2, maxLength: 5 }), async (years) => {
    const user = await newUser().open({ Fund: 'investment' });
    for (const [index, { worth, moved, isSale }] of years.entries()) {
      const end = { [isSale ? 'account' : 'toAccount']: 'Fund' };
      await user.add({ type: 'transfer', amount: moved / 100, date: `202${index}-03-01`, ...end });
      await user.ok('set_balance', { account: 'Fund', amount: worth / 100, date: `202${index}-06-30` });
    }
    const putIn = years.slice(1).reduce((sum, { moved, isSale }) => sum + (isSale ? -moved : moved), 0);
    const { gain } = (await user.ok('list_accounts')).accounts[0];
    expect(gain.total).toBe((years.at(-1)!.worth - years[0]!.worth - putIn) / 100);
  });
  await fc.assert(holds, { seed: 20260315, numRuns: 8 });
});

it('says which months of net worth it knows', async () => {
  const user = await newUser().open({ Bank: 'bank', Fund: { kind: 'investment', balance: 50 }, Tom: 'person' });
  await user.ok('set_balance', { account: 'Bank', amount: 100, date: '2026-02-10' });
  expect((await user.ok('list_accounts', { months: 3 })).history.map(({ known }) => known)).toEqual([
    'none',
    'some',
    'all',
  ]);
});
