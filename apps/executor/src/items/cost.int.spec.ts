import { ownBookId } from '../core/book/book.js';
import { useLedger } from '../testing/ledger-under-test.js';

const { newUser, toolset } = useLedger();

/** What the database did for some work, by its own profiler. */
async function operationsOf(work: () => Promise<unknown>): Promise<any[]> {
  const db = toolset().connection.db!;
  await db.command({ profile: 2 });
  await work().finally(() => db.command({ profile: 0 }));
  const ours = new RegExp(`^${db.databaseName}\\.(entries|history|books|movements|receipts)$`);
  const operations = await db.collection('system.profile').find({ ns: ours }).toArray();
  await db.collection('system.profile').drop();
  return operations;
}

/** Now and then a call is followed by a look at the user's names, which is no part of its write. */
const inTransactions = (operations: any[]) => operations.filter(({ command }) => command.autocommit === false);

it('records an entry with one read and three inserts', async () => {
  const user = newUser();
  const operations = await operationsOf(() => user.add());
  expect(inTransactions(operations).map(({ op, ns }) => `${op} ${ns.split('.')[1]}`)).toEqual([
    'query books',
    'insert entries',
    'insert history',
    'insert receipts',
  ]);
});

it("records a user's 32 simultaneous entries with no transaction tried twice", async () => {
  const user = newUser();
  await user.ok('set_budget', { amount: 5000 });
  const operations = await operationsOf(() => Promise.all(Array.from({ length: 32 }, () => user.add())));
  expect(inTransactions(operations).filter(({ ns }) => ns.endsWith('books'))).toHaveLength(32);
  expect((await user.ok('get_summary')).count).toBe(32);
});

it("keeps all of a user's 32 simultaneous corrections", async () => {
  const user = newUser();
  const added = await Promise.all(Array.from({ length: 32 }, () => user.add()));
  await Promise.all(added.map(({ item }) => user.ok('update_item', { id: item.id, amount: 1 })));
  expect((await user.ok('get_summary')).totals).toMatchObject([{ spent: 32 }]);
});

it("reads no more for a month or a last change when there are other months' and users' entries", async () => {
  const [user, other] = [newUser(), newUser()];
  for (const date of ['2026-03-01', '2026-03-31']) await user.add({ date });
  const ask = async () => {
    for (const tool of ['get_summary', 'list_items']) await user.ok(tool, { month: '2026-03' });
    for (const more of [{ groupBy: 'merchant' }, { groupBy: 'owner', average: 'day' }, { exclude: ['住房', '咖啡'] }])
      await user.ok('get_summary', { month: '2026-03', compareMonth: '2026-01', ...more });
    await user.ok('list_items', { month: '2026-03', sort: 'largest' });
    await user.preview('undo');
  };
  const examined = async () =>
    (await operationsOf(ask))
      .filter(({ ns }) => !ns.endsWith('books'))
      .reduce((sum, { keysExamined, docsExamined }) => sum + keysExamined + docsExamined, 0);
  const crowd = async () => {
    for (const [owner, date] of [
      [user, '2026-02-28'],
      [user, '2026-04-01'],
      [other, '2026-03-15'],
    ] as const) {
      await Promise.all(Array.from({ length: 20 }, () => owner.add({ date })));
    }
    return examined();
  };
  const before = await crowd();
  expect(before).toBeGreaterThan(0);
  expect(await crowd()).toBe(before);
});

it("loads only the entries that may be a bill's rows, however many others are on its days", async () => {
  const user = newUser();
  const bring = async (header: string, amounts: number[], dryRun = false) => {
    const content = [header, ...amounts.map((amount) => `2026-03-02,Shop ${amount},-${amount}`)].join('\n');
    const { id } = await toolset().files.save(user.id, { name: 'bill.csv', contentType: 'text/csv', content });
    return user.ok('import_bill', { fileId: id, dryRun });
  };
  const [ours, another] = ['Date,Description,Amount', 'Posted Date,Description,Transaction Amount'];
  const crowd = Array.from({ length: 50 }, (_, at) => 100 + at);
  await bring(ours, [1, ...crowd]);
  await bring(another, [2, ...crowd.map((amount) => amount + 50)]);
  let report;
  const operations = await operationsOf(async () => (report = await bring(ours, [1, 2, 3], true)));
  expect(report).toMatchObject({ imported: 1, duplicates: 2, possibleDuplicateCount: 1 });
  const loaded = operations.filter(({ ns }) => ns.endsWith('entries')).map(({ nreturned }) => nreturned);
  // A sign of its own source, the known row, the possible duplicate, and its merchant's category.
  expect(loaded.reduce((sum, count) => sum + count)).toBe(4);
});

it('searches no more entries after many moves, and keeps no version that an undo or redo cannot reach', async () => {
  const user = newUser();
  await Promise.all(Array.from({ length: 10 }, () => user.add()));
  const move = (toCategory: string) => user.ok('move_items', { keyword: '午饭', toCategory });
  for (const category of ['交通', '旅行', '购物', '娱乐']) await move(category);
  const [search] = (await operationsOf(() => user.items({ keyword: '饭' }))).filter(({ ns }) => ns.endsWith('entries'));
  expect(search.docsExamined).toBe(10);

  for (let undos = 0; undos < 4; undos++) await user.ok('undo');
  await Promise.all(['医疗', '教育', '人情'].map(move));
  await toolset().tick();
  expect(
    await toolset()
      .connection.collection('entries')
      .countDocuments({ bookId: ownBookId(user.id) }),
  ).toBe(40);
});

it("runs one user's searches and summaries one at a time, and goes on past one that is refused", async () => {
  const user = newUser();
  await user.add();
  const tools = ['list_items', 'get_summary', 'list_items', 'get_summary'];
  const operations = await operationsOf(() => Promise.all(tools.map((tool) => user.ok(tool, { keyword: '午' }))));
  // Each reads its book and then its entries. Side by side, all would read their book first.
  const scans = operations.filter(({ command }) => command.filter?.memberIds === user.id || command.aggregate);
  expect(scans.map(({ ns }) => ns.split('.')[1])).toEqual(tools.flatMap(() => ['books', 'entries']));

  const results = await Promise.all([user.call('list_items', { book: 'none' }), user.call('list_items')]);
  expect(results).toMatchObject([{ code: 'not_found' }, { total: 1 }]);
});
