import { checkFormats } from '#platform';
import { Types } from '#toolkit';
import { DUMPED_BILLS, DUMPED_CONTEXT, DUMPED_USER, load, readDump } from '../../../../test/upgrade/dump.js';
import { useLedger, type User } from '../testing/ledger-under-test.js';
import { FORMATS } from './formats.js';
import { toFormat3 } from './to-format-3.js';

const { newUser, toolset } = useLedger();
const { documents, answers } = readDump(DUMPED_USER, 2);

async function migrated() {
  const { connection } = toolset();
  await toolset().erase(DUMPED_USER);
  await load(documents, connection.db!);
  await checkFormats(connection, FORMATS);
  return newUser({ ...DUMPED_CONTEXT, userId: DUMPED_USER });
}

it('answers as the release did, and undoes its changes one by one', async () => {
  const user = await migrated();
  for (const { tool, args, result } of answers) {
    expect({ tool, args, ...(await user.ok(tool, args)) }).toMatchObject({ tool, args, ...result });
  }
});

it("adds nothing for the release's bills, and asks about what it counted twice", async () => {
  const user = await migrated();
  const open = async () => (await user.ok('list_reviews')).reviews;
  const reviews = await open();
  expect(reviews.map(({ assumed, sides }) => [assumed, sides[0].amount])).toEqual(
    [500, 800, 7, 22].map((amount) => ['different', amount]),
  );
  // After a kill, the step runs again.
  await toFormat3({ connection: toolset().connection, checkpoint: undefined, done: 0, advance: async () => {} });
  const before = await user.items();
  for (const { content, ...args } of DUMPED_BILLS) {
    const { id } = await toolset().files.save(user.id, { name: 'bill.csv', contentType: 'text/csv', content });
    expect(await user.ok('import_bill', { fileId: id, ...args, onMatch: 'auto' })).toMatchObject({ imported: 0 });
  }
  expect([await user.items(), await open()]).toEqual([before, reviews]);

  await user.ok('answer_review', { answers: reviews.map(({ id }) => ({ id, answer: 'same' })) });
  expect((await user.ok('get_summary')).totals).toMatchObject([{ spent: 35 + 60 + 22 + 800 + 1 + 7, income: 0 }]);
  expect(await user.balances()).toMatchObject({ 工资卡: -1358, 存钱卡: 500, 微信: -60 });
});

it('can part what the release had merged', async () => {
  const user = await migrated();
  const [{ id }] = await user.items({ keyword: '理发' });
  await user.ok('update_item', { id, separate: true });
  expect(await user.items({ minAmount: 60, maxAmount: 60 })).toMatchObject([{ title: '小周造型' }, { id }]);
});

describe('rows as the release stored them', () => {
  const american = () => newUser({ locale: 'en-US', currency: 'USD' }).open({ Main: 'bank', Rainy: 'bank' });
  const bring = async (user: User, content: string, args = {}) => {
    const { id } = await toolset().files.save(user.id, { name: 'bill.csv', contentType: 'text/csv', content });
    return user.ok('import_bill', { fileId: id, ...args });
  };
  const book = (user: User, account: string, row: string) =>
    bring(user, `Date,Description,Amount\n${row}`, { account, positiveIs: 'income' });
  /** Takes the one entry of a book back to format 2, and migrates it. */
  const migrateAgain = async (user: User) => {
    const { connection } = toolset();
    const [{ id }] = await user.items();
    await connection
      .db!.collection('entries')
      .updateMany({ entryId: new Types.ObjectId(id) }, [
        { $set: { source: { $first: { $split: [{ $first: '$origins' }, '\t'] } }, statedBy: '$lines.account' } },
        { $unset: ['evidence', 'reviews'] },
      ]);
    await toFormat3({ connection, checkpoint: undefined, done: 0, advance: async () => {} });
  };

  it('let a transfer that both statements showed take no third row', async () => {
    const user = await american();
    await book(user, 'Main', '2026-03-02,TRANSFER 99,-200.00');
    await book(user, 'Rainy', '2026-03-02,TRANSFER 99,200.00');
    await migrateAgain(user);
    await book(user, 'Main', '2026-03-03,QUUX,-200.00');
    await book(user, 'Rainy', '2026-03-04,ZORK,200.00');
    expect(await user.balances()).toEqual({ Main: -400, Rainy: 400 });
  });

  it("let PayPal's purchase meet the row that funded it", async () => {
    const user = await american();
    await bring(
      user,
      `Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Transaction ID
02/20/2026,09:00:02,PST,Yarn Shop,Express Checkout Payment,Completed,USD,-9.00,0.00,-9.00,A4`,
    );
    await migrateAgain(user);
    await book(user, 'Main', '2026-02-21,PAYPAL *YARN,-9.00');
    expect(await user.balances()).toEqual({ Main: -9, Rainy: 0, PayPal: 0 });
  });
});
