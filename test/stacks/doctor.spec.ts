import { MESSAGES } from '../../apps/cli/src/doctor/exercises.js';
import { ADMIN_TOKEN, call, sharedStores, Stack, Tallyline } from '../support/index.js';

let stack: Stack;

beforeAll(async () => {
  stack = await Stack.start({ stores: sharedStores() });
});
afterAll(() => stack.stop());

async function doctor(env = {}) {
  const command = new Tallyline(['doctor'], { cwd: stack.dir, env: { TALLYLINE_URL: stack.url, ADMIN_TOKEN, ...env } });
  const { code, stdout } = await command.ended;
  const { users } = await stack.admin.ok('GET', '/v1/users');
  expect(users.map(({ name }: any) => name)).not.toContain('tallyline doctor');
  return { code, stdout, marks: stdout.match(/^\S \S+/gm)!.join(' ') };
}

test('passes a model that works, and names its mode and traits', async () => {
  await stack.model.script(MESSAGES.cancelled, [{ hold: true }], { exact: true });
  let requests = 0;
  stack.model.otherwise(({ round, message, results }) => {
    if (++requests === 1) return { error: { status: 400, message: "Unsupported parameter: 'stream_options'" } };
    if (round) return results[0].message;
    if (message.includes(MESSAGES.entry))
      return call('create_item', { category: 'Food', amount: 12.5, title: 'lunch' });
    if (message.includes(MESSAGES.question)) return call('get_summary');
    return 'I keep your books, and tell you what is in them.';
  });
  const { code, stdout, marks } = await doctor();
  expect(marks).toBe('✓ Stores ✓ Ledger ✓ Model ✓ Recording ✓ Reading ✓ Streaming ✓ Cancel ✓ Traits ✓ Clean-up');
  expect(stdout).toMatch(/stops when it is cancelled[^]*mode native; omit: stream_options/);
  expect(code).toBe(0);
});

test('fails a model that calls no tool', async () => {
  stack.model.otherwise(() => 'That sounds tasty.');
  const { code, stdout } = await doctor();
  expect([code, stdout]).toEqual([1, expect.stringMatching(/✗ Recording .* recorded nothing: "That sounds tasty/)]);
});

test("gives the provider's refusal, and tries nothing that rests on it", async () => {
  stack.model.otherwise(() => ({ error: { status: 401, message: 'Incorrect API key provided' } }));
  expect(await doctor()).toEqual({
    code: 1,
    marks: '✓ Stores ✓ Ledger ✗ Model ✓ Clean-up',
    stdout: expect.stringContaining('OPENAI_API_KEY'),
  });
});

describe('once the ledger is retired', () => {
  beforeAll(async () => {
    await stack.admin.ok('DELETE', '/v1/toolsets/ledger');
    stack.model.otherwise(({ round, message, results }) => {
      if (round) return results[0].message;
      if (message.includes(MESSAGES.note)) return call('doctor_save_note', { text: 'marigold' });
      return message.includes(MESSAGES.noteQuestion) ? call('doctor_read_notes') : 'I keep notes, and read them back.';
    });
  });

  test('tries the model on tools of its own, and leaves none behind', async () => {
    const { code, stdout, marks } = await doctor(stack.env);
    expect(marks).toBe('✓ Stores ✓ Tools ✓ Model ✓ Recording ✓ Reading ✓ Streaming ✓ Cancel ✓ Traits ✓ Clean-up');
    expect([code, stdout]).toEqual([0, expect.not.stringMatching(/ledger|money|spent/i)]);
    expect((await stack.admin.ok('GET', '/v1/toolsets')).toolsets).toMatchObject([{ name: 'ledger' }]);
  });

  test("checks the rest where it is not told the gateway's stores", async () => {
    const { stdout, marks } = await doctor();
    expect(marks).toBe('✓ Stores ✗ Tools ✓ Model ✓ Streaming ✓ Cancel ✓ Traits ✓ Clean-up');
    expect(stdout).toContain('MONGO_URL and REDIS_URL');
  });
});
