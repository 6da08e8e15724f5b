import { randomUUID } from 'node:crypto';
import { testToolset, type ToolsetUnderTest } from 'tallyline/toolkit';
import { ticketsToolset } from '../toolset.js';

let tools: ToolsetUnderTest;
let userId: string;

beforeAll(async () => void (tools = await testToolset(ticketsToolset())));
beforeEach(() => void (userId = randomUUID()));
afterAll(() => tools.close());

const call = (tool: string, args = {}, options = {}): Promise<any> => tools.call(tool, args, { userId, ...options });
const numbers = async (filter = {}) => (await call('list_tickets', filter)).tickets.map((each: any) => each.number);

it("opens a ticket on the user's own day, and says so in their language", async () => {
  const inShanghai = { locale: 'zh-CN', timeZone: 'Asia/Shanghai', now: '2026-02-28T17:00:00Z' };
  expect(await call('create_ticket', { title: '打印机卡纸' }, inShanghai)).toEqual({
    success: true,
    message: '已创建工单 #1 打印机卡纸',
    ticket: { number: 1, title: '打印机卡纸', priority: 'normal', status: 'open', openedOn: '2026-03-01' },
  });
});

it('opens one ticket for a call that is delivered several times, and skips no number', async () => {
  const key = randomUUID();
  const results = await Promise.all([1, 2, 3].map(() => call('create_ticket', { title: 'VPN' }, { key })));
  expect(results).toEqual([results[0], results[0], results[0]]);
  await call('create_ticket', { title: 'Printer' });
  expect(await numbers()).toEqual([2, 1]);
});

it('numbers tickets that are opened at once, and lists them by pages', async () => {
  await Promise.all(Array.from({ length: 22 }, (_, n) => call('create_ticket', { title: `Task ${n}` })));
  expect(await numbers()).toEqual(Array.from({ length: 20 }, (_, n) => 22 - n));
  expect(await call('list_tickets', { page: 2 })).toMatchObject({ total: 22, tickets: [{ number: 2 }, { number: 1 }] });
});

it('closes a ticket once', async () => {
  await call('create_ticket', { title: 'VPN' });
  await call('create_ticket', { title: 'Printer' });
  await call('close_ticket', { number: '1', resolution: 'Restarted.' });
  expect(await call('close_ticket', { number: 1 })).toMatchObject({ success: false, code: 'conflict' });
  expect([await numbers(), await numbers({ status: 'all' })]).toEqual([[2], [2, 1]]);
  expect((await call('list_tickets', { status: 'closed' })).tickets).toMatchObject([{ resolution: 'Restarted.' }]);
});

it('lets a model close a ticket only with the seal of its preview', async () => {
  await call('create_ticket', { title: 'VPN' });
  expect((await call('close_ticket', { number: 1 }, { caller: 'model' })).success).toBe(false);
  const { message, seal }: any = await tools.preview('close_ticket', { number: 1 }, { userId });
  expect(message).toBe('Close ticket #1 VPN');
  expect((await call('close_ticket', { number: 1 }, { caller: 'model', seal })).ticket.status).toBe('closed');
});

it("keeps users apart, and erases one user's tickets", async () => {
  const other = { userId: randomUUID() };
  await call('create_ticket', { title: 'Mine' });
  expect((await call('close_ticket', { number: 1 }, other)).code).toBe('not_found');
  await call('create_ticket', { title: 'Theirs' }, other);
  await tools.erase(other.userId);
  expect((await call('list_tickets', {}, other)).message).toBe('0 tickets');
  expect((await call('list_tickets')).message).toBe('1 ticket · #1 Mine');
});

it.each([
  [{}, 'title is required'],
  [{ title: ' ' }, 'title must not be blank'],
  [{ title: 'VPN', priority: 'urgent' }, 'low, normal, high'],
])('says what to mend in %j', async (args, fault) => {
  expect(await call('create_ticket', args)).toMatchObject({
    code: 'invalid_arguments',
    message: expect.stringContaining(fault),
  });
});

it('has no notifications without a webhook', async () => {
  expect((await call('send_notification', { text: 'Hello' })).code).toBe('unknown_tool');
});
