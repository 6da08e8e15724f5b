import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { type ScratchPostgres, startScratchPostgres } from '../../../../apps/cli/src/servers/index.js';
import * as toolkit from '../index.js';
import { notesToolset } from '../testing/notes-toolset.js';
import { TransactionalStore } from '../store/transactional-store.js';

const { Erase, Inject, Sender, Sql, testToolset, Tool, ToolError, Tools } = toolkit;

const input = { type: 'object' };
const sent: any[] = [];
let straggler: Promise<unknown>;

@Tools()
class Tally {
  constructor(@Inject(Sql) private readonly sql: toolkit.Sql) {}

  /** It reads and then writes, so a lost update would show. */
  @Tool({ name: 'add', description: 'Adds one.', effect: 'write', input })
  async add({ then }: any, call: toolkit.Call) {
    const { count } = await this.count({}, call);
    await this.sql.query('INSERT INTO tally VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET count = $2', [
      call.userId,
      count + 1,
    ]);
    call.afterCommit('added', { count: count + 1 });
    if (then === 'throw') throw new Error('broken');
    if (then === 'refuse') throw new ToolError('not_today', 'Not today.');
    if (then === 'commit') await this.sql.query('COMMIT');
    if (then === 'swallow') await this.sql.query('SELECT 1 / 0').catch(() => undefined);
    return { message: 'Added.', count: count + 1 };
  }

  @Tool({ name: 'dawdle', description: 'Adds too late.', effect: 'write', input, timeoutMs: 3000 })
  async dawdle(args: object, call: toolkit.Call) {
    await this.add(args, call);
    straggler = once(call.signal, 'abort').then(async () => {
      await new Promise((resolve) => setImmediate(resolve));
      return this.add(args, call).catch((error) => error.message);
    });
    await this.sql.query('SELECT pg_sleep(3.5)');
  }

  @Tool({ name: 'count', description: 'Counts.', effect: 'read', input })
  async count(_args: object, { userId }: toolkit.Call) {
    const { rows } = await this.sql.query<{ count: number }>('SELECT count FROM tally WHERE id = $1', [userId]);
    return { message: 'Counted.', count: rows[0]?.count ?? 0 };
  }

  @Sender('added')
  async send(payload: any, { key, userId }: toolkit.Delivery) {
    if (sent.push({ ...payload, key, userId }) && userId.startsWith('unlucky')) throw new Error('503');
  }

  @Erase()
  async erase(userId: string) {
    await this.sql.query('DELETE FROM tally WHERE id = $1', [userId]);
  }
}

let postgres: ScratchPostgres;
let tally: toolkit.ToolsetUnderTest;
let userId: string;
let key: string;

const setUp = (sql: toolkit.Sql) => sql.query('CREATE TABLE IF NOT EXISTS tally (id text PRIMARY KEY, count integer)');
const toolsetAt = (url: string) => ({ name: 'tally', tools: [Tally], postgres: { url, setUp } });
const add = (args = {}, options = {}) => tally.call('add', args, { userId, key, ...options });
const count = async () => (await tally.call('count', {}, { userId })).count;
async function messages(days = 1) {
  for (let day = 1; day <= days; day++) await tally.tick(new Date(Date.now() + day * 86_400_000));
  return sent.filter((message) => message.userId === userId);
}

beforeAll(async () => {
  postgres = await startScratchPostgres();
  tally = await testToolset(toolsetAt(postgres.url));
}, 1200_000);
beforeEach(() => void ([userId, key] = [randomUUID(), randomUUID()]));
afterAll(() => tally.close().finally(() => postgres.remove()));

it('writes and sends once for a call that is delivered many times at once', async () => {
  const results = await Promise.all(Array.from({ length: 16 }, () => add()));
  expect(results).toEqual(Array(16).fill({ success: true, message: 'Added.', count: 1 }));
  expect([await count(), await messages(2)]).toEqual([1, [{ count: 1, key, userId }]]);
});

it('loses no update among calls that race', async () => {
  await Promise.all(Array.from({ length: 25 }, () => add({}, { key: randomUUID() })));
  expect([await count(), (await messages()).length]).toEqual([25, 25]);
});

it.each([
  ['throw', 'broken'],
  ['commit', 'The toolkit begins and ends transactions'],
  ['swallow', 'current transaction is aborted'],
])('leaves nothing of a tool that goes on to %s, and may try it again', async (then, error) => {
  await expect(add({ then })).rejects.toThrow(error);
  expect([await count(), await messages()]).toEqual([0, []]);
  expect(await add()).toMatchObject({ count: 1 });
});

it('never lands a call that was refused', async () => {
  const refusal = await add({ then: 'refuse' });
  expect([refusal.code, await add(), await count()]).toEqual(['not_today', refusal, 0]);
});

it('lands nothing from a tool that goes on past its time', async () => {
  await expect(tally.call('dawdle', {}, { userId })).rejects.toThrow('No result within');
  expect([await straggler, await count()]).toEqual(['The transaction of this call has ended.', 0]);
});

it('counts the outbox messages that wait', async () => {
  const { outbox } = tally.app.get(TransactionalStore);
  await messages();
  await add();
  expect(await outbox.countWaiting()).toBe(1);
  await messages();
  expect(await outbox.countWaiting()).toBe(0);
});

it('tries an outbox message nine times', async () => {
  userId = `unlucky-${userId}`;
  await add();
  expect(await messages(11)).toHaveLength(9);
});

it("erases a user's rows, results and outbox messages, yet still stops a late delivery", async () => {
  await add();
  await tally.erase(userId);
  expect([(await add()).code, await count(), await messages()]).toEqual(['cancelled', 0, []]);
  const { rows } = await tally.app.get(Sql).query('SELECT * FROM tallyline_receipts WHERE key = $1', [key]);
  expect(JSON.stringify(rows)).not.toMatch(new RegExp(`${userId}|Added`));
});

it('keeps a receipt for 30 days', async () => {
  await add();
  await tally.tick(new Date(Date.now() + 29 * 86_400_000));
  expect(await add()).toMatchObject({ count: 1 });
  await tally.tick(new Date(Date.now() + 31 * 86_400_000));
  expect(await add()).toMatchObject({ count: 2 });
});

it('says what is wrong with its declaration', async () => {
  await expect(testToolset(toolsetAt('localhost'))).rejects.toThrow('"postgres.url" must be a URL');
  await expect(testToolset(toolsetAt(`${postgres.url}x`))).rejects.toThrow('database "postgresx" does not exist');
  await expect(testToolset({ ...toolsetAt(postgres.url), models: notesToolset.models })).rejects.toThrow('not both');
});
