import { randomUUID } from 'node:crypto';
import { type Call, LookUp, testToolset, Tool, ToolError, Tools, type ToolsetUnderTest } from '../index.js';

type Step = (call: Call) => Promise<any>;

const input = {
  type: 'object',
  properties: { order: { type: 'string' }, why: { type: 'string' } },
  required: ['order'],
};
const external = (name: string, more = {}) => Tool({ name, description: name, effect: 'external', input, ...more });

/** For each order, what its next tries do, and the keys that they came with. */
const steps = new Map<string, Step[]>();
const keys = new Map<string, string[]>();
const receiver = new Map<string, Step>();

const pays: Step = async () => ({ message: 'Paid.' });
const breaks: Step = () => Promise.reject(new Error('502'));
const declines: Step = () => Promise.reject(new ToolError('declined', 'No funds.'));

function pay({ order }: any, call: Call) {
  keys.set(order, [...(keys.get(order) ?? []), call.key]);
  return (steps.get(order)?.shift() ?? pays)(call);
}

@Tools()
class Shop {
  @external('once') once(args: object, call: Call) {
    return pay(args, call);
  }
  @external('hasty', { timeoutMs: 3000 }) hasty(args: object, call: Call) {
    return pay(args, call);
  }
  @external('keyed', { idempotent: true }) keyed(args: object, call: Call) {
    return pay(args, call);
  }
  @LookUp('once') async find({ order }: any, call: Call) {
    return receiver.get(order)?.(call) ?? null;
  }
}

let shop: ToolsetUnderTest;
let order: string;
let key: string;
let userId: string;
const call = (tool: string, args = {}) => shop.call(tool, { order, ...args }, { key, userId });
const tickIn = (minutes: number) => shop.tick(new Date(Date.now() + minutes * 60_000));
const UNKNOWN = { success: false, code: 'outcome_unknown' };

function held() {
  let begin!: () => void;
  let end!: (step: Promise<unknown>) => void;
  const begun = new Promise<void>((resolve) => (begin = resolve));
  const step: Step = () => (begin(), new Promise((resolve) => (end = resolve)));
  return { step, begun, end: (how: Step) => end(how(undefined!)) };
}

beforeAll(async () => void (shop = await testToolset({ name: 'shop', tools: [Shop] })));
beforeEach(() => void ([order, key, userId] = [randomUUID(), randomUUID(), randomUUID()]));
afterAll(() => shop.close());

describe('an external tool', () => {
  it('runs once when it is delivered many times at once', async () => {
    const results = await Promise.all(Array.from({ length: 8 }, () => call('once')));
    expect(keys.get(order)).toEqual([key]);
    expect(results.filter((result) => !result.success && result.code !== 'outcome_unknown')).toEqual([]);
    expect(await call('once')).toEqual({ success: true, message: 'Paid.' });
  });

  it('is not done when it refuses, or never starts', async () => {
    steps.set(order, [declines]);
    expect(await call('once')).toEqual({ success: false, code: 'declined', message: 'No funds.' });
    key = randomUUID();
    expect(await call('once', { stray: 1 })).toMatchObject({ code: 'invalid_arguments' });
    expect(await call('once')).toMatchObject({ code: 'invalid_arguments' });
    expect(keys.get(order)).toHaveLength(1);
  });

  it.each<[string, Step]>([
    ['throws', breaks],
    ['returns what JSON cannot hold', async () => ({ cents: 1n })],
    ['says that it cannot tell', () => Promise.reject(new ToolError('outcome_unknown', 'Eh?'))],
  ])('never runs again after it %s, and its outcome is unknown', async (_how, step) => {
    steps.set(order, [step]);
    expect([await call('once'), await call('once')]).toMatchObject([UNKNOWN, UNKNOWN]);
    await tickIn(5);
    expect(keys.get(order)).toHaveLength(1);
  });

  it('is done even where its result is too large', async () => {
    steps.set(order, [async () => ({ message: 'Paid.', scan: 'x'.repeat(2_000_000) })]);
    expect(await call('once')).toEqual({ success: true, message: 'Paid.', shortened: true });
  });

  it('keeps a result that comes after its time', async () => {
    const slow = held();
    steps.set(order, [slow.step]);
    expect(await call('hasty')).toMatchObject(UNKNOWN);
    slow.end(pays);
    while (!(await call('hasty')).success);
    expect(keys.get(order)).toHaveLength(1);
  });

  it.each([
    [pays, { success: true }],
    [declines, { code: 'declined' }],
    [breaks, UNKNOWN],
  ])('is decided by what its look-up finds later (%#)', async (answer, result) => {
    steps.set(order, [breaks]);
    expect(await call('once')).toMatchObject(UNKNOWN);
    receiver.set(order, answer);
    await tickIn(5);
    receiver.delete(order);
    expect(await call('once')).toMatchObject(result);
  });

  it("makes a model's repeat of an unknown call wait for the user, and no other call", async () => {
    steps.set(order, [breaks]);
    await call('once');
    const asked = async (args: any, options = {}) =>
      (await shop.preview('once', args, { userId, runId: 'later', caller: 'model', ...options })).message;
    expect(await asked({ order, why: 'again' })).toContain('may already have been done');
    expect(await asked({ order: 'reworded' }, { runId: 'test-run' })).toContain('may already have been done');
    expect([await asked({ order: 'other' }), await asked({ order }, { userId: 'other' })]).toEqual([null, null]);
  });

  it.each([
    [pays, expect.stringContaining('may already have been done')],
    [declines, null],
  ])('still makes a repeat in its run wait after a late success, and not after a refusal (%#)', async (late, told) => {
    steps.set(order, [breaks]);
    await call('once');
    receiver.set(order, late);
    await tickIn(5);
    expect(await call('once')).not.toMatchObject(UNKNOWN);
    const asked = async (runId: string) =>
      (await shop.preview('once', { order: 'reworded' }, { userId, runId, caller: 'model' })).message;
    expect([await asked('test-run'), await asked('later')]).toEqual([told, null]);
  });

  it('does not run for a job that was sent as a read', async () => {
    expect(await shop.call('once', { order }, { effect: 'read' })).toMatchObject({ code: 'unknown_tool' });
    expect(keys.has(order)).toBe(false);
  });

  it('keeps nothing of an erased user, and still does not run again', async () => {
    steps.set(order, [breaks]);
    await call('once');
    await shop.erase(userId);
    const shared = shop.connection.useDb(shop.connection.name.replace(/shop$/, 'shared'));
    const kept = JSON.stringify(await shared.collection('attempts').find().toArray());
    expect([key, order, userId].map((text) => kept.includes(text))).toEqual([true, false, false]);
    await call('once');
    expect(keys.get(order)).toHaveLength(1);
  });
});

describe('an idempotent one', () => {
  it('runs again with its key until it succeeds, also after its caller has been answered', async () => {
    steps.set(order, Array(4).fill(breaks));
    expect(await call('keyed')).toMatchObject(UNKNOWN);
    for (const minutes of [1, 5, 20]) await tickIn(minutes);
    expect(keys.get(order)).toEqual(Array(5).fill(key));
    expect(await call('keyed')).toMatchObject({ success: true });
  });

  it('shows operators a retry for as long as it is under way', async () => {
    const retry = held();
    steps.set(order, [breaks, breaks, breaks, retry.step]);
    const shared = shop.connection.useDb(shop.connection.name.replace(/shop$/, 'shared'));
    const isTrying = async () => 'tryingUntil' in (await shared.collection('attempts').findOne({ userId }))!;
    await call('keyed');
    const before = await isTrying();
    const ticked = tickIn(1);
    await retry.begun;
    const during = await isTrying();
    retry.end(declines);
    await ticked;
    expect([before, during, await isTrying()]).toEqual([false, true, false]);
  });

  it('does not run again once its receiver may have forgotten the key', async () => {
    steps.set(order, Array(3).fill(breaks));
    await call('keyed');
    await tickIn(61);
    expect(keys.get(order)).toHaveLength(3);
  });

  it('is not called undone by the refusal of a second try', async () => {
    steps.set(order, [breaks, declines]);
    expect(await call('keyed')).toMatchObject({ ...UNKNOWN, lastAnswer: 'No funds.' });
    await tickIn(5);
    expect(keys.get(order)).toHaveLength(2);
  });

  it('nor by the refusal of its first, while a second is under way', async () => {
    const [first, second] = [held(), held()];
    steps.set(order, [first.step, second.step]);
    const one = call('keyed');
    await first.begun;
    const other = call('keyed');
    await second.begun;
    first.end(declines);
    expect(await one).toMatchObject(UNKNOWN);
    second.end(pays);
    expect([await other, await call('keyed')]).toMatchObject([{ success: true }, { success: true }]);
  });
});
