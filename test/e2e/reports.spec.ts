import { randomUUID } from 'node:crypto';
import { call, type User } from '../support/index.js';
import { admin, chat, expectProblem, LUNCH, model } from './fixtures.js';

const tenant = randomUUID();
let ann: User, bo: User;
let runs: Record<'chatted' | 'failed' | 'refused' | 'asking', any>;

beforeAll(async () => {
  [ann, bo] = [await admin.signUp(), await admin.signUp({ tenant })];
  const scripted = async (user: User, steps: any[]) => user.run((await model.script('删掉午饭', steps)).message);
  const { item } = await ann.tool('create_item', LUNCH);
  await admin.ok('PATCH', `/v1/users/${ann.id}`, { tenant });
  runs = {
    chatted: await chat(ann, 'one', { model: 'scripted-other' }),
    failed: await scripted(bo, [{ error: { status: 401, message: 'Incorrect API key' } }]),
    refused: await scripted(bo, [call('delete_item', { id: item.id }), 'Not there.']),
    asking: await scripted(ann, [call('delete_item', { id: item.id })]),
  };
});

describe('GET /v1/runs', () => {
  const list = (query: string) => admin.ok('GET', `/v1/runs?tenant=${tenant}&${query}`);
  const namesIn = async (query: string) =>
    (await list(query)).runs.map(({ id }: any) => Object.entries(runs).find(([, run]) => run.id === id)![0]);

  it('filters by tenant, user, status, failed tool and time', async () => {
    expect(await namesIn('')).toEqual(['asking', 'refused', 'failed', 'chatted']);
    expect(await namesIn(`userId=${bo.id}`)).toEqual(['refused', 'failed']);
    expect(await namesIn('status=completed')).toEqual(['refused', 'chatted']);
    expect(await namesIn('status=awaiting_approval')).toEqual(['asking']);
    expect(await namesIn('failedTool=delete_item')).toEqual(['refused']);
    expect(await namesIn(`since=${runs.failed.createdAt}&until=${runs.asking.createdAt}`)).toEqual([
      'refused',
      'failed',
    ]);
    expect((await list('status=failed')).runs).toMatchObject([
      { id: runs.failed.id, userId: bo.id, tenant, errorCode: runs.failed.error.code },
    ]);
  });

  it("pages, and shows none of a user's words", async () => {
    const first = await list('limit=3');
    expect(await list(`limit=3&cursor=${first.nextCursor}`)).toMatchObject({
      runs: [{ id: runs.chatted.id }],
      nextCursor: null,
    });
    expect(JSON.stringify(first)).not.toContain('午饭');
  });

  it('does not count a declined call as a failure of its tool', async () => {
    await ann.ok('POST', `/v1/runs/${runs.asking.id}/approvals`, { approve: false });
    expect(await namesIn('failedTool=delete_item')).toEqual(['refused']);
  });

  it.each(['status=lost', 'since=2026-02-30', 'until=2026-03-01T04:00', 'limit=201', 'userId='])(
    'refuses %s',
    async (query) => {
      expectProblem(
        await admin.get(`/v1/runs?${query}`),
        422,
        'invalid_request',
        new RegExp(`^${query.split('=')[0]}`),
      );
    },
  );
});

describe('GET /v1/usage', () => {
  const sum = (query: string) => admin.ok('GET', `/v1/usage?tenant=${tenant}&${query}`);

  it('sums by what it is asked to, in pages', async () => {
    const day = runs.chatted.createdAt.slice(0, 10);
    expect((await sum('model=scripted-other')).usage).toMatchObject([
      { day, model: 'scripted-other', userId: ann.id, tenant, ...runs.chatted.usage },
    ]);
    const first = await sum('by=userId&limit=1');
    const second = await sum(`by=userId&limit=1&cursor=${first.nextCursor}`);
    expect([first.usage[0].userId, second.usage[0].userId, second.nextCursor]).toEqual([ann.id, bo.id, null]);
    expect(second.usage[0]).toMatchObject(runs.refused.usage);
    expect(first.total.promptTokens).toBe(first.usage[0].promptTokens + second.usage[0].promptTokens);
    expect(await sum('to=2020-01-01')).toMatchObject({ usage: [], total: { promptTokens: 0 } });
  });

  it("keeps an erased user's tokens in their tenant's sum, without their id", async () => {
    const { total } = await sum('');
    await admin.ok('DELETE', `/v1/users/${bo.id}`);
    expect(await sum('by=userId')).toMatchObject({ total, usage: [{ userId: null }, { userId: ann.id }] });
  });

  it.each(['by=week', 'from=2026-02-30', 'from=2020-01-01', 'from=2026-03-02&to=2026-03-01'])(
    'refuses %s',
    async (query) => {
      expectProblem(
        await admin.get(`/v1/usage?${query}`),
        422,
        'invalid_request',
        new RegExp(`^${query.split('=')[0]}`),
      );
    },
  );
});
