import { randomUUID } from 'node:crypto';
import { BadRequestException, ConflictException, HttpException, ServiceUnavailableException } from '@nestjs/common';
import { z } from 'zod';
import {
  fromOpenAI,
  InjectModel,
  type Model,
  Schema,
  testToolset,
  tool,
  Tool,
  Tools,
  type ToolsetUnderTest,
} from '../index.js';

/** What the next call does, after any write of its own. */
let ending: () => unknown;
let limit: number;
let shop: ToolsetUnderTest;
let userId: string;

const call = (name: string, args = {}, options = {}) => shop.call(name, args, { userId, ...options });
const rows = () => shop.connection.model('Row').countDocuments({ userId });
const throwing = (error: unknown) => () => Promise.reject(error);

@Tools()
class Rows {
  readonly role = 'owner';

  constructor(@InjectModel('Row') private readonly rows: Model<any>) {}

  @Tool({ name: 'add', description: 'Adds.', effect: 'write' })
  async add() {
    await this.rows.create({ userId });
    return ending();
  }

  @Tool({
    name: 'close',
    description: 'Closes.',
    effect: 'external',
    approver() {
      return this.role;
    },
  })
  close() {}
}

const refund = tool({
  name: 'refund',
  description: 'Refunds.',
  effect: 'external',
  input: z.object({ cents: z.int() }),
  approver: ({ cents }) => (cents > 10 * limit ? 'director' : cents > limit ? 'manager' : null),
  preview: ({ cents }) => ({ message: `Refund ${cents}` }),
  run: ({ cents }, { tenant, context }) => ({ cents, tenant, context }),
});

const plain = (name: string, more = {}) =>
  tool({ name, description: name, effect: 'read', run: () => ending(), ...more });

const listed = fromOpenAI({
  name: 'listed',
  tools: [
    { type: 'function', function: { name: 'old_list' } },
    { type: 'function', name: 'old_send', parameters: { type: 'object', properties: { to: { type: 'string' } } } },
  ],
  effects: { old_list: 'read' },
  execute: (name, args) => ending() ?? JSON.stringify({ name, args }),
});

beforeAll(async () => {
  const others = [
    plain('chat_only', { direct: false }),
    plain('boss', { approver: 'boss' }),
    plain('stray', { effect: 'write' }),
  ];
  const models = [{ name: 'Row', schema: new Schema({ userId: String }) }];
  shop = await testToolset({ name: 'shop', tools: [Rows, refund, ...others, ...listed.tools], models });
});
beforeEach(() => void ([userId, limit, ending] = [randomUUID(), 50, () => undefined]));
afterAll(() => shop.close());

it.each([
  [undefined, { message: 'add is done.' }],
  ['Added.', { message: 'Added.' }],
  [[1, 2], { message: 'add is done.', result: [1, 2] }],
  [{ id: 7 }, { message: 'add is done.', id: 7 }],
  [{ message: { to: 'Mei' } }, { message: 'add is done.', result: { message: { to: 'Mei' } } }],
  [
    { hidden: 1, toJSON: () => ({ id: 7 }) },
    { message: 'add is done.', id: 7 },
  ],
])('a tool that returns %j succeeds', async (returned, result) => {
  ending = () => returned;
  expect([await call('add'), await rows()]).toEqual([{ success: true, ...result }, 1]);
});

it.each<[string, () => unknown, object]>([
  [
    'success: false',
    () => ({ success: false, message: 'None left.', left: 0 }),
    { code: 'refused', message: 'None left.', left: 0 },
  ],
  [
    'its own code',
    () => ({ success: false, code: 'sold_out', error: 'None left.' }),
    { code: 'sold_out', message: 'None left.', error: 'None left.' },
  ],
  ['a 409', throwing(new ConflictException('Shipped.')), { code: 'conflict', message: 'Shipped.', httpStatus: 409 }],
  [
    'a list of faults',
    throwing(new BadRequestException(['a', 'b'])),
    { code: 'bad_request', message: 'a; b', httpStatus: 400 },
  ],
  [
    'a bare 402',
    throwing(new HttpException('Pay.', 402)),
    { code: 'payment_required', message: 'Pay.', httpStatus: 402 },
  ],
])('a refusal by %s rolls back, and stands', async (_how, refusal, result) => {
  const key = randomUUID();
  ending = refusal;
  expect(await call('add', {}, { key })).toEqual({ success: false, ...result });
  ending = () => undefined;
  expect([await call('add', {}, { key }), await rows()]).toEqual([{ success: false, ...result }, 0]);
});

it('a 5xx exception is no refusal, so an external call that throws one is unknown', async () => {
  ending = throwing(new ServiceUnavailableException());
  expect((await call('old_send')).code).toBe('outcome_unknown');
  ending = throwing(new ConflictException());
  expect((await call('old_send')).code).toBe('conflict');
});

it('fails a write that made no query in its transaction', async () => {
  await expect(call('stray')).rejects.toThrow('The write stray made no query in its transaction');
});

it('keeps a tool from direct calls', async () => {
  expect((await call('chat_only')).code).toBe('unknown_tool');
  expect((await call('chat_only', {}, { caller: 'model' })).success).toBe(true);
});

it('tells a tool its tenant and context', async () => {
  const given = { tenant: 'acme', context: { plan: 'gold' } };
  expect(await call('refund', { cents: '5' }, given)).toMatchObject({ cents: 5, ...given });
});

describe('fromOpenAI', () => {
  it('gives execute the name and the checked arguments, and parses its JSON', async () => {
    expect(await call('old_send', { to: 7 })).toMatchObject({ success: true, name: 'old_send', args: { to: '7' } });
    expect((await call('old_list', { page: 1 })).code).toBe('invalid_arguments');
  });

  it('takes a tool with no stated effect as external', () => {
    expect(listed.tools.map(({ effect }) => effect)).toEqual(['read', 'external']);
  });

  it.each([
    ['{"error": "No such order."}', { success: false, code: 'refused', message: 'No such order.' }],
    ['{"success": true, "error": "kept"}', { success: true, error: 'kept' }],
    ['[draft] saved', { success: true, message: '[draft] saved' }],
    ['9007199254740993', { success: true, message: '9007199254740993' }],
  ])('reads %s', async (text, result) => {
    ending = () => text;
    expect(await call('old_list')).toMatchObject(result);
  });
});

describe('an approver', () => {
  const preview = (cents: number): Promise<any> => shop.preview('refund', { cents }, { userId, caller: 'direct' });

  it('is chosen at the preview, and a direct call that needs none is not asked about', async () => {
    expect(await preview(60)).toMatchObject({ approver: 'manager', message: 'Refund 60' });
    expect(await preview(5)).toMatchObject({ approver: undefined, message: null });
    expect(await shop.preview('close')).toMatchObject({ approver: 'owner' });
  });

  it('is required at the call', async () => {
    const { seal } = await preview(60);
    expect([(await call('refund', { cents: 60 }, { seal })).code, (await call('boss')).code]).toEqual([
      'forbidden',
      'forbidden',
    ]);
    expect((await call('refund', { cents: 60 }, { seal, approvedBy: 'mei' })).success).toBe(true);
    expect((await call('boss', {}, { approvedBy: 'mei' })).success).toBe(true);
  });

  it('is chosen again at the call, and an approval by another role does not count', async () => {
    const [free, approved] = [await preview(6), await preview(60)];
    limit = 5;
    expect((await call('refund', { cents: 6 }, { seal: free.seal })).code).toBe('forbidden');
    expect((await call('refund', { cents: 60 }, { seal: approved.seal, approvedBy: 'mei' })).code).toBe(
      'changed_since_approval',
    );
  });
});
