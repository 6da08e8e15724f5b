import { share, useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser, toolset } = useLedger();
const RENT = {
  action: 'add',
  category: '住房',
  title: '房租',
  amount: 6800,
  every: 'month',
  start: '2026-02-01',
  count: 6,
};
const tick = (now: string) => toolset().tick(new Date(now));
const dates = async (user: User) => (await user.items()).map(({ date }) => date.slice(5)).reverse();

it('records what is due at once, as one change, and says what comes next', async () => {
  const user = await newUser().open({ 储蓄卡: 'bank' });
  expect(await user.ok('edit_schedule', { ...RENT, account: '储蓄卡' })).toMatchObject({
    message: '已设好周期记账：房租 ¥6,800（住房，储蓄卡，2月1日起每月，共 6 次）。已记下到期的 2 笔。下一次是4月1日。',
    schedule: { next: '2026-04-01', account: '储蓄卡' },
  });
  expect(await user.balances()).toEqual({ 储蓄卡: -13_600 });
  await user.ok('undo');
  await tick('2026-12-01T00:00:00Z');
  expect([await user.items(), (await user.ok('list_schedules')).schedules]).toEqual([[], []]);
});

it("records each occurrence once, on its day in the author's zone, whoever ticks and however late", async () => {
  const [user, west] = [newUser(), newUser({ timeZone: 'America/Los_Angeles' })];
  for (const one of [user, west]) await one.ok('edit_schedule', RENT);
  await tick('2026-03-31T15:59:59Z');
  expect(await dates(user)).toEqual(['02-01', '03-01']);
  await tick('2026-03-31T16:00:00Z');
  expect([(await dates(user)).length, (await dates(west)).length]).toEqual([3, 2]);

  await user.ok('delete_item', { id: (await user.items())[0].id });
  await Promise.all([1, 2, 3].map(() => tick('2027-01-01T00:00:00Z')));
  expect(await dates(user)).toEqual(['02-01', '03-01', '05-01', '06-01', '07-01']);
  expect((await user.ok('list_changes')).changes[0]).toMatchObject({ kind: 'create', caller: 'schedule' });
  expect((await user.ok('undo')).undone.kind).toBe('delete');
});

it('changes and stops only what is to come, and repeats nothing after an undo or a redo', async () => {
  const user = newUser();
  const { changeId } = await user.ok('edit_schedule', RENT);
  await tick('2026-04-02T00:00:00Z');
  await user.ok('undo', await user.ok('undo', { changeId }).then((undo) => ({ changeId: undo.changeId })));
  await user.ok('edit_schedule', { action: 'update', id: '房租', amount: 7000 });
  await tick('2026-05-02T00:00:00Z');
  expect((await user.ok('edit_schedule', { action: 'stop', title: '房租' })).schedule.next).toBeNull();
  await tick('2026-06-02T00:00:00Z');
  expect((await user.items()).map(({ amount }) => amount)).toEqual([7000, 6800, 6800, 6800]);
});

it('does not record the past again when its day changes', async () => {
  const user = newUser();
  await user.ok('edit_schedule', RENT);
  expect(await user.ok('edit_schedule', { action: 'update', id: '房租', start: '2026-02-05' })).toMatchObject({
    recorded: 0,
    schedule: { next: '2026-04-05' },
  });
});

it('keeps instalments adding up to their total', async () => {
  const user = newUser();
  const { schedule } = await user.ok('edit_schedule', { ...RENT, amount: undefined, total: 1000, count: 3 });
  expect(schedule).toMatchObject({ total: 1000, amount: 333.33 });
  expect((await user.call('edit_schedule', { action: 'update', id: schedule.id, count: 4 })).code).toBe('conflict');
  await tick('2027-01-01T00:00:00Z');
  expect((await user.items()).map(({ amount }) => amount)).toEqual([333.33, 333.33, 333.34]);
});

it("stops a removed member's schedules, and keeps a schedule's category from being deleted", async () => {
  const [owner, member] = [newUser(), newUser()];
  const book = await share(owner, [member]);
  await member.in(book).ok('edit_schedule', { ...RENT, category: '车位', start: '2026-04-01' });
  expect((await owner.in(book).call('edit_category', { action: 'delete', name: '车位' })).code).toBe('conflict');
  await tick('2026-04-02T00:00:00Z');
  await owner.in(book).ok('edit_book', { action: 'remove_member', member: member.id });
  await tick('2027-01-01T00:00:00Z');
  expect(await owner.in(book).items()).toMatchObject([{ date: '2026-04-01', author: { id: member.id } }]);
  expect(await member.items()).toEqual([]);
});

it.each([
  [{ every: undefined }, /every/],
  [{ total: 100 }, /total/],
  [{ amount: undefined, total: 100, count: undefined }, /count/],
  [{ amount: undefined, total: 0.05 }, /total/],
  [{ until: '2026-01-01' }, /until/],
  [{ every: 'day', start: '2016-01-01', count: undefined }, /start/],
])('refuses %j', async (more, cause) => {
  const user = newUser();
  expect(await user.call('edit_schedule', { ...RENT, ...more })).toMatchObject({
    success: false,
    message: expect.stringMatching(cause),
  });
  expect((await user.ok('list_changes')).changes).toEqual([]);
});

it('takes its end off, or swaps it for another, but leaves instalments their count', async () => {
  const user = newUser();
  const update = (id: string, fields: object) => user.call('edit_schedule', { action: 'update', id, ...fields });
  await user.ok('edit_schedule', RENT);
  await update('房租', { until: '2026-05-01', clear: ['count'] });
  const [swapped] = (await user.ok('list_schedules')).schedules;
  expect([swapped.count, swapped.until]).toEqual([undefined, '2026-05-01']);
  await update('房租', { clear: ['until'] });
  expect(await update('房租', { clear: ['until'] })).toMatchObject({ code: 'nothing_to_change' });
  await tick('2026-09-02T00:00:00Z');
  expect(await user.items()).toHaveLength(8);

  await user.ok('edit_schedule', { ...RENT, title: '手机', amount: undefined, total: 600, start: '2099-01-01' });
  expect(await update('手机', { clear: ['count'] })).toMatchObject({ code: 'invalid_arguments' });
  await user.ok('edit_schedule', { action: 'stop', id: '房租' });
});

describe('a change of its days', () => {
  const update = (user: User, fields: object, options = {}) =>
    user.ok('edit_schedule', { action: 'update', id: '房租', ...fields }, options);

  it.each([
    ['2026-02-20', ['02-01', '03-01', '04-20', '05-20', '06-20', '07-20']],
    ['2026-03-20', ['02-01', '03-01', '04-20', '05-20', '06-20', '07-20']],
    ['2026-05-05', ['02-01', '03-01', '05-05', '06-05', '07-05', '08-05']],
    ['2026-01-01', ['01-01', '02-01', '03-01', '04-01', '05-01', '06-01']],
  ])('to a start on %s records no month twice, and 6 in all', async (start, all) => {
    const user = newUser();
    await user.ok('edit_schedule', RENT);
    await update(user, { start });
    await tick('2027-01-01T00:00:00Z');
    expect(await dates(user)).toEqual(all);
  });

  it('records a month whose new day has passed', async () => {
    const user = newUser();
    await user.ok('edit_schedule', { ...RENT, start: '2026-02-20', count: 2 });
    expect((await update(user, { start: '2026-02-05' })).message).toContain('已记下到期的 1 笔。至今记了 2/2 次');
    expect(await dates(user)).toEqual(['02-20', '03-05']);
  });

  it('skips nothing when count is raised again after an undo, and is not redone over what is recorded since', async () => {
    const user = newUser();
    await user.ok('edit_schedule', { ...RENT, start: '2026-01-01', count: 1 });
    await update(user, { count: 4 });
    await tick('2026-04-02T00:00:00Z');
    await user.ok('undo');
    expect(await dates(user)).toEqual(['01-01', '04-01']);
    await update(user, { count: 4 }, { now: '2026-04-03T00:00:00Z' });
    expect(await dates(user)).toEqual(['01-01', '02-01', '03-01', '04-01']);

    const other = newUser();
    await other.ok('edit_schedule', { ...RENT, start: '2026-02-20', count: 2 });
    await update(other, { start: '2026-02-05' });
    const { changeId } = await other.ok('undo');
    await tick('2026-03-21T00:00:00Z');
    expect((await other.call('undo', { changeId })).code).toBe('conflict');
  });

  it('is held to the limit for a member in another zone', async () => {
    const [owner, member] = [newUser(), newUser({ timeZone: 'Europe/London' })];
    const book = await share(owner, [member]);
    await owner.in(book).ok('edit_schedule', { ...RENT, every: 'day', start: '2099-01-01', count: undefined });
    const moved = await member.in(book).call('edit_schedule', { action: 'update', id: '房租', start: '2016-01-01' });
    expect(moved.code).toBe('limit_reached');
  });
});

it("finds what is due by the server's clock", async () => {
  const ahead = { now: '2027-03-15T04:00:00Z', receivedAt: '2026-03-15T04:00:00Z' };
  expect((await newUser().ok('edit_schedule', RENT, ahead)).recorded).toBe(2);
});

it('resumes from today, and is removed without its entries', async () => {
  const user = newUser({ locale: 'en' });
  const act = (action: string, now?: string) => user.ok('edit_schedule', { action, id: '房租' }, now ? { now } : {});
  await user.ok('edit_schedule', { ...RENT, count: 4 });
  await act('stop');
  const resumed = await act('resume', '2026-05-10T00:00:00Z');
  expect(resumed).toMatchObject({
    recorded: 0,
    schedule: { next: '2026-06-01' },
    message: expect.stringContaining('from Apr 1 on, is not recorded'),
  });
  await tick('2026-06-02T00:00:00Z');
  await act('remove');
  await tick('2027-01-01T00:00:00Z');
  expect([await dates(user), (await user.ok('list_schedules')).schedules]).toEqual([['02-01', '03-01', '06-01'], []]);
  await user.ok('undo');
  await tick('2027-01-01T00:00:00Z');
  expect(await dates(user)).toEqual(['02-01', '03-01', '06-01', '07-01']);
});

it('stops when its account is archived, and resumes only on another', async () => {
  const user = await newUser().open({ 旧卡: 'bank', 新卡: 'bank' });
  await user.ok('edit_schedule', { ...RENT, account: '旧卡' });
  expect((await user.ok('edit_account', { action: 'archive', name: '旧卡' })).message).toContain(
    '周期记账已停止：房租',
  );
  expect((await user.call('edit_schedule', { action: 'resume', id: '房租' })).message).toContain('已归档');
  await user.ok('edit_schedule', { action: 'update', id: '房租', account: '新卡' });
  await user.ok('edit_schedule', { action: 'resume', id: '房租' });
  await tick('2026-04-02T00:00:00Z');
  expect(await user.balances({ date: '2026-04-02' })).toEqual({ 旧卡: -13_600, 新卡: -6800 });
});

it('goes on from where release 0.2 left it', async () => {
  const user = newUser();
  const { schedule } = await user.ok('edit_schedule', RENT);
  const asReleased = { $set: { through: '2026-03-01' }, $unset: { timed: 1, next: 1, 'value.caughtUp': 1 } };
  await toolset().connection.collection('schedules').updateOne({ key: schedule.id }, asReleased);
  expect((await user.ok('list_schedules')).schedules).toMatchObject([{ next: '2026-04-01', recorded: 2 }]);
  await user.ok('edit_schedule', { action: 'update', id: '房租', start: '2026-02-20' });
  await tick('2027-01-01T00:00:00Z');
  expect(await dates(user)).toEqual(['02-01', '03-01', '04-20', '05-20', '06-20', '07-20']);
});

it("gets to another book's occurrence before one book's backlog is through", async () => {
  const [busy, other] = [newUser(), newUser()];
  await busy.ok('edit_schedule', { ...RENT, every: 'day', start: '2026-03-16', count: 2000 });
  await other.ok('edit_schedule', { ...RENT, start: '2032-01-01', count: 1 });
  await tick('2032-01-02T00:00:00Z');
  await busy.ok('edit_schedule', { action: 'stop', id: '房租' });
  expect(await other.items()).toHaveLength(1);
  expect((await busy.ok('list_items')).total).toBeLessThanOrEqual(100);
});
