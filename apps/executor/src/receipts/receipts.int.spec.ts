import { buffer } from 'node:stream/consumers';
import { Types } from '#toolkit';
import { share, useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser, toolset } = useLedger();
const upload = async (user: User, name: string) =>
  (await toolset().files.save(user.id, { name, contentType: 'image/jpeg', content: name })).id;
const storedIn = async (book: string) =>
  (
    await toolset()
      .connection.collection('attachments')
      .find({ bookId: new Types.ObjectId(book) })
      .toArray()
  ).map(({ content }) => content.toString());
const inDays = (days: number) => new Date(Date.now() + days * 24 * 3600_000);

it('hands out one copy of a receipt however often it is read, which takes no room from uploads', async () => {
  const user = newUser();
  const { files } = toolset();
  const ids: string[] = [];
  for (let nth = 0; nth < 21; nth++) ids.push((await user.add({ receipt: await upload(user, `${nth}.jpg`) })).item.id);
  const held = await files.bytesHeldBy(user.id);
  const read = async (id: string) => (await user.ok('get_receipt', { id })).fileId;
  const first = await read(ids[0]!);
  expect(await read(ids[0]!)).toBe(first);
  for (const id of ids) await read(id);
  expect([await files.bytesHeldBy(user.id), await files.find(user.id, first)]).toEqual([held, null]);
  expect(String(await buffer((await files.find(user.id, await read(ids[0]!)))!.stream()))).toBe('0.jpg');
});

it("frees a replaced receipt after 90 days, and keeps a deleted entry's", async () => {
  const owner = newUser();
  const book = await share(owner, []);
  const user = owner.in(book);
  const { id } = (await user.add({ receipt: await upload(user, 'old') })).item;
  const { changeId } = await user.ok('update_item', { id, receipt: await upload(user, 'new') });
  await user.ok('delete_item', { id: (await user.add({ receipt: await upload(user, 'deleted') })).item.id });
  await toolset().tick(inDays(89));
  expect(await storedIn(book)).toEqual(['old', 'new', 'deleted']);
  await toolset().tick(inDays(91));
  expect(await storedIn(book)).toEqual(['new', 'deleted']);
  expect((await user.ok('undo', { changeId })).item.receipt).toBeUndefined();
});

it("takes an erased member's receipts out of a shared book, cleared ones too, and leaves the others'", async () => {
  const users = [newUser(), newUser()];
  const book = await share(users[0]!, [users[1]!]);
  const [stays, goes] = users.map((user) => user.in(book)) as [User, User];
  const kept = (await stays.add({ receipt: await upload(stays, 'kept.jpg') })).item;
  await goes.ok('update_item', { id: kept.id, amount: 1 });
  const shown = (await stays.add()).item;
  await goes.ok('update_item', { id: shown.id, receipt: await upload(goes, 'private-1.jpg') });
  const cleared = (await goes.add({ receipt: await upload(goes, 'private-2.jpg') })).item;
  const { changeId } = await goes.ok('update_item', { id: cleared.id, clear: ['receipt'] });

  await toolset().erase(goes.id);
  expect(await storedIn(book)).toEqual(['kept.jpg']);
  await stays.ok('undo', { changeId });
  expect(JSON.stringify([await stays.items(), await stays.ok('list_changes')])).not.toContain('private');
  expect((await stays.call('get_receipt', { id: shown.id })).code).toBe('not_found');
  expect((await stays.ok('get_receipt', { id: kept.id })).fileName).toBe('kept.jpg');
});
