import { useLedger, type User } from '../testing/ledger-under-test.js';

const { newUser } = useLedger();
const EVENING = { now: '2026-03-15T12:00:00Z' };

/** They state 1,000 at noon. */
async function havingStated(): Promise<User> {
  const user = await newUser({ locale: 'en' }).open({ Bank: { kind: 'bank', last4: '6688' } });
  await user.ok('set_balance', { account: 'Bank', amount: 1000 });
  return user;
}

const forward = (user: User, time: string, options = EVENING) =>
  user.add({ account: 'Bank', sms: `您账户6688于3月15日${time}消费35.00元，余额1200.00元` }, options);

it('keeps a balance that the user stated after the time of a message that comes late', async () => {
  const user = await havingStated();
  await forward(user, '09:31');
  expect([await user.balances(), (await user.items()).length]).toEqual([{ Bank: 1000 }, 1]);
});

it('goes by when a message was sent, where it names no time', async () => {
  const user = await havingStated();
  await forward(user, '', { now: '2026-03-15T01:31:00Z', receivedAt: EVENING.now } as typeof EVENING);
  expect(await user.balances()).toEqual({ Bank: 1000 });
});

it.each(['18:00', ''])(
  'takes a later balance (%s), says what it replaces, and an undo brings that back',
  async (time) => {
    const user = await havingStated();
    expect((await forward(user, time)).message).toContain('in place of the CN¥1,000 stated earlier today');
    expect(await user.balances()).toEqual({ Bank: 1200 });
    await user.ok('undo', {}, EVENING);
    expect(await user.balances()).toEqual({ Bank: 1000 });
  },
);
