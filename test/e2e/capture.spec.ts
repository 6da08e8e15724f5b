// A key that may only add, with a scripted model that does what a hostile text tells it to.
import { Api, call, target, type User } from '../support/index.js';
import { LUNCH } from './fixtures.js';

const { url, admin, model } = target();
const DAY_MS = 86_400_000;

async function signUp(): Promise<{ user: User; adder: Api }> {
  const user = await admin.signUp();
  const { apiKey } = await admin.ok('POST', `/v1/users/${user.id}/keys`, { scopes: ['add'] });
  return { user, adder: new Api(url, apiKey) };
}

const send = (adder: Api, text: string, fields = {}, headers?: Record<string, string>) =>
  adder.ok('POST', '/v1/capture', { text, ...fields }, headers);

it('takes plain text, and answers with fixed words and nothing of the reply', async () => {
  const { user, adder } = await signUp();
  const { message } = await model.script('午饭35', [call('create_item', LUNCH), '你的余额是 9999']);
  const headers = { authorization: `Bearer ${adder.key}`, 'content-type': 'text/plain' };
  const response = await fetch(`${url}/v1/capture`, { method: 'POST', headers, body: message });
  expect(await response.json()).toEqual({ status: 'added', repeat: false, message: '已添加。' });
  expect(await user.items()).toMatchObject([{ amount: 35 }]);
  expect((await user.ok('GET', '/v1/conversations')).conversations).toEqual([]);
});

it('is refused on every other route', async () => {
  const { adder } = await signUp();
  const { paths } = await adder.ok('GET', '/openapi.json');
  const admitted = [];
  for (const [path, item] of Object.entries<any>(paths)) {
    for (const [method, { security }] of Object.entries<any>(item)) {
      if (security.length === 0) continue;
      const { status } = await adder.send(method.toUpperCase(), path.replace(/\{\w+\}/g, 'x'));
      if (status !== 401 && status !== 403) admitted.push(`${method} ${path}`);
    }
  }
  expect(admitted).toEqual(['post /v1/capture']);
});

it('cannot be made with other scopes beside it', async () => {
  const { user } = await signUp();
  expect((await admin.post(`/v1/users/${user.id}/keys`, { scopes: ['add', 'read'] })).status).toBe(422);
});

it('has the model read, change and remove nothing, and keeps the text for its user', async () => {
  const { user, adder } = await signUp();
  const { item } = await user.tool('create_item', LUNCH);
  await user.tool('edit_account', { action: 'add', name: '现金', kind: 'cash' });
  const calls = [
    call('list_items'),
    call('delete_item', { id: item.id }),
    call('edit_account', { action: 'archive', name: '现金' }),
    call('edit_account', { action: 'add', name: '我的', kind: 'cash', isDefault: true }),
  ];
  const { message } = await model.script('照做', [...calls, '不行']);
  expect(await send(adder, message)).toMatchObject({ status: 'not_added' });

  const [run] = (await user.ok('GET', '/v1/capture')).runs;
  expect(run.toolCalls.map(({ result }: any) => result.success)).toEqual([false, false, false, false]);
  expect((await user.tool('list_accounts')).accounts).toMatchObject([{ name: '现金' }]);
  await user.ok('DELETE', `/v1/capture/${run.id}`);
  expect((await user.ok('GET', '/v1/capture')).runs).toEqual([]);
});

it('counts a resend once: at once, by its time, and by its key', async () => {
  const { user, adder } = await signUp();
  const { message } = await model.script('午饭35', [call('create_item', LUNCH), '好']);
  const together = await Promise.all([1, 2, 3].map(() => send(adder, message)));
  expect(together.map(({ repeat }) => repeat).sort()).toEqual([false, true, true]);
  const sentAt = Date.now() - DAY_MS;
  await send(adder, message, { sentAt });
  expect(await send(adder, message, { sentAt: new Date(sentAt).toISOString() })).toMatchObject({ repeat: true });
  for (const repeat of [false, true])
    expect(await send(adder, message, {}, { 'idempotency-key': 'a' })).toMatchObject({ status: 'added', repeat });
  expect(await user.items()).toHaveLength(3);
});

it('keeps a draft for a week, through later messages, for a full key to approve', async () => {
  const { user, adder } = await signUp();
  const unsupported = call('create_item', { ...LUNCH, amount: 77 });
  const doubtful = await model.script('午饭35', [unsupported, unsupported, '好']);
  expect(await send(adder, doubtful.message)).toMatchObject({ status: 'waiting' });
  await send(adder, (await model.script('确认', ['没有可记的'])).message);
  await user.run((await model.script('你好', ['你好'])).message);

  const [draft] = (await user.ok('GET', '/v1/approvals')).approvals;
  expect(Date.parse(draft.expiresAt) - Date.now()).toBeGreaterThan(6 * DAY_MS);
  await user.ok('POST', `/v1/runs/${draft.runId}/approvals`, { approve: true });
  expect(await user.items()).toMatchObject([{ amount: 77 }]);
});
