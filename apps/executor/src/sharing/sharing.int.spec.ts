import { share, useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser, toolset } = useLedger();
const edit = (user: User, action: string, more = {}, options = {}) =>
  user.call('edit_book', { action, ...more }, options);
const amounts = async (user: User, filter = {}) => (await user.items(filter)).map(({ amount }) => amount);

async function couple(role = 'editor') {
  const [owner, member] = [newUser({ userName: '阿明' }), newUser({ userName: '小红' })];
  const book = await share(owner, [member], role);
  return { owner, member, book, first: owner.in(book), second: member.in(book) };
}

it("writes a model's call to the book that was in use when its message arrived, and a direct call to the own", async () => {
  const { owner, first } = await couple();
  const at = (minute: number) => ({ caller: 'model', now: `2026-03-15T04:0${minute}:00Z` }) as const;
  await edit(owner, 'use', { name: '家' }, at(1));
  await edit(owner, 'use', { book: '我的账本' }, at(3));
  for (const minute of [0, 1, 2, 3]) await owner.add({ amount: minute + 1 }, at(minute));
  const direct = await owner.add({ amount: 9 }, { ...at(2), caller: 'direct' });
  expect([await amounts(owner), await amounts(first)]).toEqual([
    [9, 4, 1],
    [3, 2],
  ]);
  expect(direct).toMatchObject({ book: { name: '我的账本' }, message: expect.stringMatching(/^【我的账本】已记下/) });
});

describe("a message's book", () => {
  const bookOf = async (user: User, options = {}) => (await user.add({}, { caller: 'model', ...options })).book?.name;

  it("goes by the server's order, and not by the client's clock", async () => {
    const { owner } = await couple();
    await edit(owner, 'use', { name: '家' }, { now: '2027-01-01T00:00:00Z', receivedAt: '2026-03-15T03:00:00Z' });
    await edit(owner, 'use', { name: '我的账本' });
    expect(await bookOf(owner, { now: '2026-03-15T03:59:40Z', receivedAt: '2026-03-15T04:00:01Z' })).toBe('我的账本');
    expect(await bookOf(owner, { now: '2027-02-01T00:00:00Z' })).toBe('我的账本');
  });

  it('is the one that its sender was looking at, unless the message itself switches', async () => {
    const { owner, book } = await couple();
    const own = (await owner.ok('list_books')).books[0].id;
    await edit(owner, 'use', { name: '家' });
    expect(await bookOf(owner, { clientContext: { book: own } })).toBe('我的账本');
    expect(await bookOf(owner, { clientContext: { book: (await couple()).book } })).toBe('我的账本');
    const message = { caller: 'model', runId: 'one-message', clientContext: { book, view: 'a' } };
    expect(await bookOf(owner, message)).toBe('家');
    await edit(owner, 'use', { name: '我的账本' }, message);
    expect(await bookOf(owner, message)).toBe('我的账本');
    expect(await bookOf(owner, { clientContext: { book, view: 'a' } })).toBe('我的账本');
    expect(await bookOf(owner, { clientContext: { book, view: 'b' } })).toBe('家');
  });

  it.each(['an undo', 'a new code'])('stays the own one for a removed member who is back by %s', async (how) => {
    const { member, first, second } = await couple();
    await edit(second, 'use');
    await edit(first, 'remove_member', { member: member.id });
    if (how === 'an undo') await first.ok('undo');
    else await edit(member, 'join', { code: (await edit(first, 'invite')).code });
    expect(await bookOf(member)).toBe('我的账本');
    await edit(second, 'use');
    expect(await bookOf(member)).toBe('家');
  });
});

it("names each entry's author, and plainly undoes only the caller's own change", async () => {
  const { first, second } = await couple();
  await first.add({ amount: 1 });
  await second.add({ amount: 2 });
  expect([await amounts(first, { member: '小红' }), await amounts(first, { member: 'me' })]).toEqual([[2], [1]]);
  await first.ok('undo');
  expect((await first.call('undo')).code).toBe('nothing_to_change');
  expect(await first.items()).toMatchObject([{ amount: 2, author: { id: second.id, name: '小红' } }]);
});

describe('a code', () => {
  it('works once, however it is retyped and however many try at once, and is stored in no book', async () => {
    const { first } = await couple();
    const { code } = await edit(first, 'invite', { role: 'viewer' });
    const retyped = code.toLowerCase().replaceAll('-', ' ');
    const results = await Promise.all([1, 2, 3].map(() => edit(newUser(), 'join', { code: retyped })));
    expect(results.map((result) => result.book?.role ?? result.code).sort()).toEqual([
      'not_found',
      'not_found',
      'viewer',
    ]);
    for (const name of ['books', 'history']) {
      expect(JSON.stringify(await toolset().connection.collection(name).find().toArray())).not.toContain(code);
    }
  });

  it('is void after a week, after an undo, and once its maker is removed', async () => {
    const { first, second } = await couple();
    const [old, undone] = [await edit(first, 'invite'), await edit(first, 'invite')];
    await first.ok('undo');
    const ofRemoved = await edit(second, 'invite');
    await edit(first, 'remove_member', { member: '小红' });
    const tried = async ({ code }, options = {}) => (await edit(newUser(), 'join', { code }, options)).code;
    const codes = [
      await tried(old, { now: '2026-03-16T04:00:00Z', receivedAt: '2026-03-22T04:00:00Z' }),
      await tried(undone),
      await tried(ofRemoved),
      await tried(old),
    ];
    expect(codes).toEqual(['not_found', 'not_found', 'not_found', undefined]);
  });
});

it('has a model ask before it invites, joins, leaves or removes', async () => {
  const { first, second } = await couple();
  const { code } = await edit(first, 'invite');
  const asked = async (user: User, action: string, more = {}) =>
    (await user.preview('edit_book', { action, ...more })).message;
  expect(await asked(first, 'invite', { role: 'viewer' })).toContain('邀请一个人加入“家”（只能查看）');
  expect(await asked(newUser(), 'join', { code })).toBe('接受阿明的邀请，加入“家”（可记账）');
  expect(await asked(first, 'remove_member', { member: second.id })).toBe('把小红移出“家”');
  expect(await asked(second, 'leave')).toContain('退出“家”');
  expect(await asked(first, 'use')).toBeNull();
});

it('lets a viewer make no write, and an editor neither rename nor remove', async () => {
  const { first, second } = await couple('viewer');
  const { item, changeId } = await first.add();
  const writes = {
    create_item: { category: '餐饮', amount: 1, title: 'x' },
    update_item: { id: item.id, amount: 1 },
    delete_item: { id: item.id },
    move_items: { category: '餐饮', toCategory: '旅行' },
    undo: { changeId },
    set_budget: { amount: 1 },
    edit_category: { action: 'add', name: 'x' },
    edit_account: { action: 'add', name: 'x', kind: 'cash' },
    set_balance: { account: 'x', amount: 1 },
    set_rate: { currency: 'USD', to: 'CNY', rate: 7 },
    edit_schedule: { action: 'stop', id: 'x' },
    import_bill: { fileId: 'x' },
    edit_book: { action: 'invite' },
  };
  for (const [tool, args] of Object.entries(writes))
    expect([tool, (await second.call(tool, args)).code]).toEqual([tool, 'forbidden']);
  expect(await amounts(second)).toEqual([35]);

  const editors = await couple();
  const renaming = await edit(editors.first, 'rename', { name: '我们家' });
  expect((await edit(editors.second, 'rename', { name: 'x' })).code).toBe('forbidden');
  expect((await edit(editors.second, 'remove_member', { member: '阿明' })).code).toBe('forbidden');
  expect((await editors.second.call('undo', { changeId: renaming.changeId })).code).toBe('forbidden');
});

it('shuts a removed member out, refuses their waiting approval, and says where they now write', async () => {
  const { member, first, second } = await couple();
  await edit(second, 'use');
  await member.add({}, { caller: 'model' });
  const { seal } = await member.preview('move_items', { category: '餐饮', toCategory: '旅行' });
  await edit(first, 'remove_member', { member: member.id });
  expect((await second.call('list_items')).code).toBe('not_found');
  expect((await member.add({}, { caller: 'model' })).message).toMatch(/^【我的账本】/);
  const approved = await member.call('move_items', { category: '餐饮', toCategory: '旅行' }, { caller: 'model', seal });
  expect(approved.code).toBe('changed_since_approval');
  await first.ok('undo');
  expect(await amounts(second)).toEqual([35]);
});

it('passes a book on when its owner leaves, and lets the last member leave only an empty one', async () => {
  const { owner, first, second } = await couple();
  const { item } = await first.add();
  expect((await edit(owner, 'leave')).code).toBe('conflict');
  await edit(first, 'leave');
  expect((await second.ok('list_books')).books[1]).toMatchObject({ role: 'owner', members: [{ name: '小红' }] });
  expect((await edit(second, 'leave')).code).toBe('conflict');
  await second.ok('delete_item', { id: item.id });
  expect((await second.preview('edit_book', { action: 'leave' })).message).toContain('连同其中的账户、预算和周期记账');
  expect((await edit(second, 'leave')).message).toBe('已退出并删除“家”，不能撤销。');
  expect((await second.call('list_items')).code).toBe('not_found');
});

it("takes an erased member's name and id out of a book, leaves the rest, and removes it with its last", async () => {
  const [owner, member] = [newUser({ userName: '将被注销' }), newUser()];
  const { code, book } = await edit(owner, 'invite');
  await edit(member, 'join', { code });
  await owner.open({ 现金: { kind: 'cash', balance: 100 } });
  await owner.add({ account: '现金' });
  await owner.ok('edit_schedule', {
    action: 'add',
    category: '住房',
    title: '房租',
    amount: 1,
    every: 'month',
    start: '2026-04-01',
  });
  const everything = async () => {
    // The other member's receipts are the answers that they were given, and no part of the book.
    const all = await toolset().connection.db!.collections();
    const collections = all.filter(({ collectionName }) => collectionName !== 'receipts');
    return JSON.stringify(await Promise.all(collections.map((collection) => collection.find().toArray())));
  };

  await toolset().erase(owner.id);
  expect((await everything()).match(new RegExp(`${owner.id}|将被注销`))).toBeNull();
  const heir = member.in(book.id);
  expect([await heir.balances(), await heir.items()]).toMatchObject([{ 现金: 65 }, [{ author: { id: null } }]]);
  expect((await heir.ok('list_schedules')).schedules).toMatchObject([{ stopped: true }]);
  expect((await heir.ok('list_changes')).changes[0].description).toBe('已注销的用户退出');
  await toolset().erase(member.id);
  expect(await everything()).not.toContain(book.id);
});

it("takes an erased user out of a book's default name, and out of a book that they had gone from", async () => {
  const [founder, removed, heir] = [newUser({ userName: '创建者' }), newUser({ userName: '被移出者' }), newUser()];
  for (const user of [removed, heir]) await edit(user, 'join', { code: (await edit(founder, 'invite')).code });
  const { id, name } = (await heir.ok('list_books')).books[1];
  await removed.in(id).add();
  const { changeId } = await edit(founder, 'remove_member', { member: removed.id });
  expect(name).toBe('创建者的账本');

  for (const user of [removed, founder]) await toolset().erase(user.id);
  const reads = await Promise.all(['list_books', 'list_items', 'list_changes'].map((tool) => heir.in(id).ok(tool)));
  const stored = await toolset().connection.collection('books').find({ memberIds: heir.id }).toArray();
  expect(JSON.stringify([reads, stored])).not.toMatch(new RegExp(`创建者|被移出者|${founder.id}|${removed.id}`));
  expect(reads[0].books[1].name).toBe('已注销的用户的账本');
  expect((await heir.in(id).call('undo', { changeId })).code).toBe('conflict');
});

it("changes a book's version with every write", async () => {
  const user = newUser();
  const versions = new Set();
  for (const write of [() => null, () => user.add(), () => user.add(), () => user.ok('undo')]) {
    await write();
    versions.add((await user.ok('list_books')).books[0].version);
  }
  expect(versions.size).toBe(4);
});

describe("a member's role", () => {
  it('is changed by the owner alone, with consent where a model asks, and can be put back', async () => {
    const { first, second } = await couple();
    const demotion = { action: 'set_role', member: '小红', role: 'viewer' };
    expect((await edit(second, 'set_role', { member: '阿明', role: 'viewer' })).code).toBe('forbidden');
    expect((await edit(first, 'set_role', { member: '我', role: 'viewer' })).code).toBe('conflict');
    expect((await first.call('edit_book', demotion, { binding: 'widget' })).code).toBe('forbidden');
    expect((await first.preview('edit_book', demotion)).message).toContain('小红');

    const { changeId } = await first.ok('edit_book', demotion);
    await expect(second.add()).rejects.toThrow('forbidden');
    await first.ok('undo', { changeId });
    await second.add();
    expect((await second.call('undo', { changeId })).success).toBe(false);
  });

  it('stops the schedules and the invitations of one who may now only look', async () => {
    const { first, second } = await couple();
    const rent = { title: '房租', category: '住房', amount: 3000, every: 'month', start: '2027-06-01' };
    await second.ok('edit_schedule', { action: 'add', ...rent });
    const { code } = await edit(second, 'invite');
    await first.ok('edit_book', { action: 'set_role', member: '小红', role: 'viewer' });
    await first.ok('edit_book', { action: 'set_role', member: '小红', role: 'editor' });
    expect((await first.ok('list_schedules')).schedules).toMatchObject([{ next: null }]);
    expect((await edit(newUser(), 'join', { code })).code).toBe('not_found');
  });
});

describe('an invitation', () => {
  const listed = async (user: User, options = {}) => (await user.ok('list_books', {}, options)).books[1].invitations;

  it('is listed without its code until it is withdrawn or expires, and not to a viewer', async () => {
    const { first, second } = await couple('viewer');
    const [one, other] = [await edit(first, 'invite'), await edit(first, 'invite', { role: 'viewer' })];
    const invitations = await listed(first);
    expect(invitations).toMatchObject([{ role: 'editor', by: { name: '阿明' } }, { role: 'viewer' }]);
    expect([await listed(second), await listed(first, { now: '2026-03-23T04:00:00Z' })]).toEqual([
      undefined,
      undefined,
    ]);
    expect((await edit(newUser(), 'join', { code: invitations[0].id })).code).toBe('not_found');
    expect((await edit(second, 'withdraw', { code: one.code })).code).toBe('forbidden');

    for (const code of [invitations[0].id, other.code]) await first.ok('edit_book', { action: 'withdraw', code });
    for (const { code } of [one, other]) expect((await edit(newUser(), 'join', { code })).code).toBe('not_found');
    expect((await first.ok('list_changes')).changes[0].description).toContain('撤回邀请');
  });

  it('is read without being used, and accepting it also switches to the book', async () => {
    const [owner, guest] = [newUser({ userName: '阿明', tenant: 'home' }), newUser({ tenant: 'home' })];
    const { code } = await edit(owner, 'invite');
    expect(await newUser().ok('read_invitation', { code })).toMatchObject({ invitedBy: owner.id });
    expect((await newUser({ tenant: 'work' }).call('read_invitation', { code })).code).toBe('not_found');
    await guest.ok('accept_invitation', { code });
    await guest.add({}, { caller: 'model' });
    expect(await amounts(owner)).toEqual([35]);
    expect((await newUser().call('read_invitation', { code })).code).toBe('not_found');
  });
});

it('shows a new name to the other members once it is shared', async () => {
  const { first, member } = await couple();
  await member.ok('share_name', {}, { userName: '红红' });
  expect((await first.ok('list_books')).books[1].members).toMatchObject([{ name: '阿明' }, { name: '红红' }]);
});
