import { checkFormats } from '#platform';
import { DUMPED_CONTEXT, DUMPED_USER, load, readDump } from '../../../../test/upgrade/dump.js';
import { ownBookId } from '../core/book/book.js';
import { useLedger } from '../testing/ledger-under-test.js';
import { FORMATS } from './formats.js';

const { newUser, toolset } = useLedger();

/** The one sentence that the release did not have. */
const MOVED_MOST = '变化最大：餐饮 +¥177、Gym +¥10、购物 +¥10。';

it('answers as the release did, word for word, and honours its approvals and undos', async () => {
  const { connection } = toolset();
  const { documents, answers } = readDump();
  await load(documents, connection.db!);
  await checkFormats(connection, FORMATS);

  const user = newUser({ ...DUMPED_CONTEXT, userId: DUMPED_USER });
  for (const { step, tool, args, result } of answers) {
    const answer = await (step === 'preview' ? user.preview(tool, args) : user.call(tool, args));
    const added = 'compareMonth' in args && { message: result.message + MOVED_MOST };
    expect({ tool, args, ...answer }).toMatchObject({ tool, args, ...result, ...added });
  }
  expect(await newUser({ userId: 'other-user' }).items()).toMatchObject([{ amount: 999 }]);
  expect(await connection.db!.listCollections({ name: { $in: ['ledgers', 'items', 'changes'] } }).toArray()).toEqual(
    [],
  );

  await toolset().erase('other-user');
  expect(await connection.collection('history').countDocuments({ bookId: ownBookId('other-user') })).toBe(0);
});
