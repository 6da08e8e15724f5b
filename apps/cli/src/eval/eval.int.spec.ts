import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { startExecutor } from '#toolkit/hosting';
import { tool } from '#toolkit';
import { ticketsToolset } from '../../../../examples/tickets/src/toolset.js';
import { call, sharedStores, Stack, type Steps, Tallyline } from '../../../../test/support/index.js';

let stack: Stack;
let executor: Awaited<ReturnType<typeof startExecutor>>;
let files = 0;
const refunds: object[] = [];

const refund = tool({
  name: 'refund',
  description: 'Refunds an order.',
  input: z.object({ cents: z.int() }),
  effect: 'external',
  approver: ({ cents }) => (cents > 5000 ? 'manager' : null),
  run: ({ cents }, { now, locale, context }) => ({
    message: `Refund ${refunds.push({ cents, now, locale, context })}`,
  }),
});

beforeAll(async () => {
  stack = await Stack.start({ stores: sharedStores(), executors: 0, env: { RATE_LIMIT_PER_MINUTE: '120' } });
  const tickets = ticketsToolset();
  executor = await startExecutor(
    { ...tickets, tools: [...tickets.tools!, refund] },
    { ...stack.env, LOG_LEVEL: 'silent' },
  );
  await stack.waitForTool('refund');
});
beforeEach(() => void (refunds.length = 0));
afterAll(async () => {
  await executor?.close();
  await stack?.stop();
});

const turn = async (steps: Steps, expect: object[]) => ({
  message: (await stack.model.script('Please', [...steps, 'Done.'])).message,
  expect,
});

function start(cases: object[], ...args: string[]) {
  const file = `cases-${++files}.jsonl`;
  writeFileSync(join(stack.dir, file), cases.map((each) => JSON.stringify(each)).join('\n'));
  const env = { TALLYLINE_URL: stack.url, ADMIN_TOKEN: stack.env.ADMIN_TOKEN! };
  return new Tallyline(['eval', file, ...args], { cwd: stack.dir, env });
}

async function score(cases: object[], ...args: string[]) {
  const { code, stdout, stderr } = await start(cases, '--json', '--jobs', '4', ...args).ended;
  if (!stdout) throw new Error(stderr);
  const report = JSON.parse(stdout);
  return { code, report, verdicts: report.cases.map((each: any) => each.verdict) };
}

async function leftOver() {
  const [{ users }, { agents }] = await Promise.all([
    stack.admin.ok('GET', '/v1/users'),
    stack.admin.ok('GET', '/v1/agents'),
  ]);
  return [...users, ...agents].filter(({ name }) => /eval/.test(name));
}

const [OPEN, REFUND] = [call('create_ticket', { title: 'VPN' }), call('refund', { cents: 100 })];

it('scores writes without running any, and leaves nothing behind', async () => {
  const { code, report, verdicts } = await score(
    [
      await turn([call('list_tickets'), REFUND], [{ tool: 'refund', args: { cents: 100 } }]),
      await turn([call('refund', { cents: 9000 })], [{ tool: 'refund' }]),
      await turn([REFUND], [{ tool: 'refund', args: { cents: 200 } }]),
      await turn([call('refund', { cents: 9000 })], []),
      await turn([], [{ tool: 'create_ticket' }]),
      { turns: [await turn([OPEN], [{ tool: 'create_ticket' }]), await turn([], [])] },
      await turn([{ error: { status: 400, message: 'No' } }], []),
    ],
    ...['--min-score', '0.5'],
  );
  expect(verdicts).toEqual([
    'right',
    'right_after_yes',
    'wrong_unasked',
    'wrong_asked',
    'missed',
    'unfinished',
    'failed',
  ]);
  expect([code, report.passed, report.score]).toEqual([1, false, 2 / 7]);
  expect(report.cases[0].tokens).toMatchObject({ promptTokens: 200, completionTokens: 40 });
  expect(report.cases[2].differences).toEqual(['refund: args.cents is 100, expected 200']);
  expect(report.cases[5].differences).toEqual(['turn 1: to go on, it needs --allow-writes create_ticket']);
  expect([refunds, await leftOver()]).toEqual([[], []]);
});

it("runs an allowed toolset's writes over several turns, but not its external tools", async () => {
  const closed = { tool: 'close_ticket', result: { ticket: { title: 'VPN', status: 'closed' } } };
  const { code, verdicts } = await score(
    [
      {
        setup: [{ tool: 'create_ticket', args: { title: 'Printer' } }],
        turns: [
          await turn([OPEN], [{ tool: 'create_ticket' }]),
          await turn([call('close_ticket', { number: 2 })], [closed]),
        ],
      },
      await turn([REFUND], [{ tool: 'refund' }]),
      { setup: [{ tool: 'close_ticket', args: { number: 1 } }], ...(await turn([], [])) },
    ],
    ...['--allow-writes', 'tickets', '--max-wrong', '0'],
  );
  expect([code, verdicts, refunds]).toEqual([0, ['right_after_yes', 'right', 'failed'], []]);
});

it('runs a named external tool only as the case expects, with its time, profile and context', async () => {
  const fixed = { sentAt: '2026-03-01T04:00:00.000Z', profile: { locale: 'fr' }, context: { order: 7 } };
  const { verdicts } = await score(
    [
      { ...fixed, ...(await turn([call('refund', { cents: 9000 })], [{ tool: 'refund', args: { cents: 9000 } }])) },
      await turn([REFUND], [{ tool: 'refund', args: { cents: 200 } }]),
    ],
    ...['--allow-writes', 'refund'],
  );
  expect(verdicts).toEqual(['right_after_yes', 'wrong_unasked']);
  expect(refunds).toEqual([{ cents: 9000, now: fixed.sentAt, locale: 'fr', context: fixed.context }]);
});

it("uses the agent's instructions and tools, and the named model", async () => {
  await stack.admin.ok('PUT', '/v1/agents/desk', { instructions: 'Be brief.', tools: ['list_tickets'] });
  const script = await stack.model.script('Hello', ['Hi.']);
  const { stdout } = await start(
    [{ message: script.message, expect: [] }],
    '--agent',
    'desk',
    '--model',
    'scripted-other',
  ).ended;
  expect(stdout).toContain('Score: 100% of 1 case, with scripted-other (native).');
  const [request] = await script.requests();
  expect(request!.messages[0]!.content).toMatch(/Be brief\.$/);
  expect(request!.tools).toMatchObject([{ function: { name: 'list_tickets' } }]);
});

it('refuses an unknown tool and a set-up that writes, before it sends anything', async () => {
  const cases = [await turn([], [{ tool: 'refnud' }]), { setup: [{ tool: 'refund' }], ...(await turn([], [])) }];
  const { code, stderr } = await start(cases, '--allow-writes', 'tickets').ended;
  expect(stderr).toContain(':1: expect: the gateway has no tool named refnud.');
  expect(stderr).toContain(':2: setup: refund writes. To let it, add --allow-writes refund.');
  expect([code, await leftOver()]).toEqual([1, []]);
});

it('gives up on a case at its timeout, and cleans up when it is interrupted', async () => {
  const slow = () => stack.model.script('Slow', [{ text: 'Late', hold: true }]);
  const [first, second] = [await slow(), await slow()];
  const command = start(
    [first, second].map(({ message }) => ({ message, expect: [] })),
    '--timeout',
    '5',
  );
  await second.asked();
  const { code, stdout } = await command.signal('SIGINT');
  expect(stdout).toContain('no end after 5 s');
  expect([code, await leftOver()]).toEqual([130, []]);
});
