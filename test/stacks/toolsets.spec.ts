import { Receiver } from '../../examples/tickets/src/testing/receiver.js';
import { call, type Service, sharedStores, Stack, Tallyline, textOf, type User, waitFor } from '../support/index.js';

const BOOKKEEPING = /ledger|bookkeep|expense|income|spend|spent|amount|categor|money|bill|账/i;

let stack: Stack;
let receiver: Receiver;
let user: User;

beforeAll(async () => {
  [stack, receiver] = await Promise.all([Stack.start({ stores: sharedStores() }), Receiver.start()]);
});
beforeEach(async () => void (user = await stack.signUp()));
afterAll(async () => {
  await stack.stop();
  receiver.close();
});

const toolNames = async () => (await user.ok('GET', '/v1/tools')).tools.map((tool: any) => tool.name);
const announced = async (name: string) =>
  (await stack.admin.ok('GET', '/v1/toolsets')).toolsets.find((toolset: any) => toolset.name === name);
const asAdmin = (...args: string[]) =>
  new Tallyline(args, { cwd: stack.dir, env: { TALLYLINE_URL: stack.url, ADMIN_TOKEN: stack.env.ADMIN_TOKEN } }).ended;

/** What the model is sent for a message of the user's. */
async function nextRequest() {
  const script = await stack.model.script('hello', ['Hello.']);
  await user.run(script.message);
  const [{ messages, tools = [] }] = await script.requests();
  return { messages, prompt: textOf(messages[0]), tools: tools.map((tool) => tool.function.name) };
}

async function startGreeter(env: Record<string, string>, outcome = /executor ready/) {
  const executor = await stack.addExecutor({ entry: 'test/stacks/toolsets/greeter.ts', env });
  await waitFor(`${outcome} in the log`, () => outcome.test(executor.log()), 60_000);
  return executor;
}

describe('the tickets toolset', () => {
  let tickets: Service;

  it('appears on a running gateway, with its guidance', async () => {
    expect(await nextRequest()).toMatchObject({
      prompt: expect.not.stringMatching(/ticket/i),
      tools: expect.not.arrayContaining(['create_ticket']),
    });
    tickets = await stack.addExecutor({
      entry: 'examples/tickets/src/main.ts',
      env: receiver.env,
      tool: 'list_tickets',
    });
    expect(await nextRequest()).toMatchObject({
      prompt: expect.stringContaining('list_tickets'),
      tools: expect.arrayContaining(['create_item', 'create_ticket', 'close_ticket', 'send_notification']),
    });
  });

  it('serves one message together with the ledger', async () => {
    const calls = [
      { name: 'create_item', args: { category: '购物', amount: 80, title: '墨盒' } },
      { name: 'create_ticket', args: { title: '打印机卡纸' } },
    ];
    const script = await stack.model.script('墨盒80，打印机还是卡纸，开个工单并通知大家', [
      { calls },
      call('send_notification', { text: '工单 #1：打印机卡纸' }),
      '都办好了。',
    ]);
    receiver.answers = [503];
    const run = await user.run(script.message);
    expect(run).toMatchObject({ status: 'completed', reply: '都办好了。' });
    expect(await user.items()).toMatchObject([{ amount: 80 }]);
    expect((await user.tool('list_tickets')).tickets).toMatchObject([{ number: 1, title: '打印机卡纸' }]);
    const delivery = { isSigned: true, payload: { data: { userId: user.id, text: '工单 #1：打印机卡纸' } } };
    expect(await receiver.received(run.toolCalls[2].id, 2)).toMatchObject([delivery, delivery]);
  });

  it('asks before a model closes a ticket', async () => {
    await user.tool('create_ticket', { title: 'VPN' });
    const run = await user.run(
      (await stack.model.script('关掉', [call('close_ticket', { number: 1 }), '好。'])).message,
    );
    expect(run.pendingApprovals).toMatchObject([{ description: '关闭工单 #1 VPN' }]);
    await user.ok('POST', `/v1/runs/${run.id}/approvals`, { approve: true });
    expect((await user.tool('list_tickets')).total).toBe(0);
  });

  it('is all that a user who is limited to it gets, with no word of bookkeeping', async () => {
    expect((await nextRequest()).prompt).toMatch(BOOKKEEPING);
    await asAdmin('users', 'set', user.id, '--toolsets', 'tickets');
    const { messages, tools } = await nextRequest();
    expect(tools.sort()).toEqual(['close_ticket', 'create_ticket', 'list_tickets', 'send_notification']);
    expect(JSON.stringify(messages)).not.toMatch(BOOKKEEPING);

    const run = await user.run((await stack.model.script('sum', [call('get_summary'), 'No.'])).message);
    expect(run.toolCalls[0].result).toMatchObject({ code: 'unknown_tool' });
    expect((await user.post('/v1/tools/get_summary')).status).toBe(404);
  });

  it('tells the model nothing of money where the ledger is not on offer, in either mode', async () => {
    await stack.admin.ok('PUT', '/v1/agents/helpdesk', { instructions: '', tools: ['tickets'] });
    const script = await stack.model.script('My flat 4K screen broke yesterday, 2100 times', [''], {
      withoutTools: ['Hm.'],
    });
    await user.run(script.message, { agent: 'helpdesk' });
    const requests = await script.requests();
    expect(new Set(requests.map(({ tools }) => Boolean(tools))).size).toBe(2);
    expect(JSON.stringify(requests)).not.toMatch(/currenc|CNY|USD|money|amount|ledger|account|phrase|[账钱]/i);
  });

  it('tells the model nothing of money once the ledger is retired, also of a user who has used it', async () => {
    await user.tool('edit_account', { action: 'add', name: 'Wallet', kind: 'cash' });
    const message = 'My flat 4K screen broke yesterday, 2100 times';
    const { conversationId } = await user.run((await stack.model.script(message, ['Oh.'])).message);
    await asAdmin('toolsets', 'retire', 'ledger');
    try {
      const script = await stack.model.script(message, [''], { withoutTools: ['Hm.'] });
      await user.run(script.message, { conversationId });
      const requests = await script.requests();
      expect(new Set(requests.map(({ tools }) => Boolean(tools))).size).toBe(2);
      expect(JSON.stringify(requests)).not.toMatch(/currenc|CNY|USD|money|amount|ledger|account|wallet|phrase|[账钱]/i);
    } finally {
      await asAdmin('toolsets', 'restore', 'ledger');
    }
  });

  it('is retired and restored with its data, while its executor runs', async () => {
    await user.tool('create_ticket', { title: 'VPN' });
    await asAdmin('toolsets', 'retire', 'tickets');
    const { seenAt } = await announced('tickets');
    await waitFor('another announcement', async () => (await announced('tickets')).seenAt > seenAt);
    expect(await toolNames()).not.toContain('list_tickets');
    expect((await nextRequest()).prompt).not.toMatch(/ticket/i);
    expect((await user.post('/v1/tools/list_tickets')).status).toBe(404);

    await asAdmin('toolsets', 'restore', 'tickets');
    expect((await user.tool('list_tickets')).total).toBe(1);
  });

  it('holds up only its own calls when it is killed, and then finishes them and its notifications', async () => {
    receiver.answers = ['never'];
    const { notificationId } = await user.tool('send_notification', { text: 'Deploying' });
    await receiver.received(notificationId);
    await tickets.kill();

    const { id } = await user.tool('create_ticket', { title: 'VPN' }, { prefer: 'respond-async' });
    expect((await user.tool('get_summary')).success).toBe(true);
    await tickets.start();
    expect((await user.settled(id)).toolCalls[0].result.ticket.number).toBe(1);
    expect(await receiver.received(notificationId, 2)).toMatchObject([{ isSigned: true }, { isSigned: true }]);
  });
});

describe('a name clash', () => {
  it('is refused with both owners named, and changes nothing', async () => {
    const refused = await startGreeter({ TOOLSET: 'rival', GREET: 'wave', ALSO: 'get_summary' }, /cannot offer/);
    expect(refused.log()).toContain('"rival" cannot offer get_summary: the toolset "ledger" already does');
    await waitFor('the executor to end', () => !refused.pid);
    expect(await announced('rival')).toBeUndefined();
    expect((await user.tool('get_summary')).totals).toEqual([]);
  });

  it('ends when the owner is retired, which then cannot come back', async () => {
    const old = await startGreeter({ TOOLSET: 'old', GREET: 'salute' });
    await stack.admin.ok('DELETE', '/v1/toolsets/old');
    const heir = await startGreeter({ TOOLSET: 'heir', GREET: 'salute' });
    expect((await user.tool('salute', { name: 'Mei' })).servedBy).toBe('heir 1');
    expect(await asAdmin('toolsets', 'restore', 'old')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/"heir".*"old"/),
    });
    await Promise.all([old.stop(), heir.stop()]);
  });
});

describe('a deploy', () => {
  const servers = async (tool: string, args: object) => {
    const results = await Promise.all(Array.from({ length: 12 }, () => user.tool(tool, args)));
    return [...new Set(results.map(({ servedBy }) => servedBy))];
  };

  it('offers the higher of two live versions, routes its calls to it, and can be rolled back', async () => {
    const first = await startGreeter({ VERSION: '1' });
    expect(await servers('greet', { name: 'Mei' })).toEqual(['greeter 1']);

    const second = await startGreeter({ VERSION: '2', ALSO: 'farewell' });
    await stack.waitForTool('farewell');
    // An old replica that restarts in the middle of the deploy does not take the catalogue back.
    await first.stop();
    await startGreeter({ VERSION: '1' });
    expect((await announced('greeter')).version).toBe('2');
    expect(await servers('greet', { name: 'Mei', title: 'Dr' })).toEqual(['greeter 2']);
    expect(await servers('farewell', {})).toEqual(['greeter 2']);

    await second.stop();
    expect(await servers('greet', { name: 'Mei' })).toEqual(['greeter 1']);
    await waitFor('the old catalogue', async () => !(await toolNames()).includes('farewell'), 60_000);
    expect((await announced('greeter')).version).toBe('1');
  });
});

it("keeps a plain entry's first request small beside 150 other tools, and shows the one that is named", async () => {
  await stack.addExecutor({ entry: 'test/stacks/toolsets/reports.ts', tool: 'report_149' });
  const firstRequestFor = async (message: string) => {
    const script = await stack.model.script(message, ['好。']);
    await user.run(script.message);
    const [{ messages, tools = [] }] = await script.requests();
    return { size: JSON.stringify([messages, tools]).length, names: tools.map((tool) => tool.function.name) };
  };
  const plain = await firstRequestFor('午饭35');
  expect(plain.names).toContain('create_item');
  expect(plain.size).toBeLessThanOrEqual(8000);
  expect((await firstRequestFor('Show me report_149')).names).toContain('report_149');
});
