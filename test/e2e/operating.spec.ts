import { randomUUID } from 'node:crypto';
import { ALLOWED_ORIGIN, Api, waitFor } from '../support/index.js';
import { admin, chat, LUNCH, url } from './fixtures.js';

const anyone = new Api(url);
const basic = (password?: string) => ({ authorization: `Basic ${btoa(`admin:${password}`)}` });

it.each(['/health/live', '/health/ready', '/docs', '/openapi.json'])('serves %s with no key', async (path) => {
  expect((await anyone.get(path)).status).toBe(200);
});

it('lists the tools as the executor declared them', async () => {
  const { tools } = await (await admin.signUp()).ok('GET', '/v1/tools');
  const { parameters } = tools.find((tool: any) => tool.name === 'create_item');
  expect(parameters.required.toSorted()).toEqual(['amount', 'title']);
  expect(parameters.properties.type.enum).toEqual(['expense', 'income', 'refund', 'transfer']);
});

it('counts runs, calls and tokens in its metrics', async () => {
  const user = await admin.signUp();
  await chat(user, 'hello');
  await user.tool('create_item', LUNCH);
  const metrics = await admin.ok('GET', '/metrics');
  expect(metrics).toMatch(/^tallyline_runs_total\{kind="message",status="completed"\} [1-9]/m);
  expect(metrics).toMatch(/^tallyline_tool_call_seconds_count\{tool="create_item",outcome="success"\} [1-9]/m);
  expect(metrics).toMatch(/^tallyline_tokens_total\{model="scripted",type="prompt"\} [1-9]/m);
  expect(metrics).not.toContain(user.id);
});

describe('Bull Board', () => {
  it('makes a browser ask for the admin token', async () => {
    const refused = await anyone.get('/admin/queues/api/queues', basic('wrong'));
    expect([refused.status, refused.headers.get('www-authenticate')]).toEqual([401, expect.stringMatching(/^Basic/)]);
    expect((await anyone.get('/admin/queues', basic(admin.key))).body).toContain('<html');
  });

  it("shows a call's arguments and result, and no key", async () => {
    const user = await admin.signUp();
    const title = randomUUID();
    await user.tool('create_item', { ...LUNCH, title });
    const job = await waitFor('the job', async () => {
      const query = 'activeQueue=tools-ledger&status=completed&jobsPerPage=300';
      const { queues } = await admin.ok('GET', `/admin/queues/api/queues?${query}`);
      return queues.flatMap((queue: any) => queue.jobs).find((each: any) => each.data.args?.title === title);
    });
    expect(job).toMatchObject({ name: 'create_item', returnValue: { success: true, item: { title } } });
    expect(JSON.stringify(job)).not.toContain(user.key);
    expect((await anyone.get(job.externalUrl.href, basic(admin.key))).body).toMatchObject({ userId: user.id });
    expect((await user.get(job.externalUrl.href)).status).toBe(401);
    expect((await admin.get('/admin/queues/runs/unknown')).status).toBe(404);
  });
});

describe('CORS', () => {
  const preflight = (origin: string) =>
    anyone.send('OPTIONS', '/v1/runs', undefined, {
      origin,
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'authorization,idempotency-key',
    });

  it('lets the configured origin send keys, and read errors', async () => {
    const { headers } = await preflight(ALLOWED_ORIGIN);
    expect(headers.get('access-control-allow-origin')).toBe(ALLOWED_ORIGIN);
    expect(headers.get('access-control-allow-headers')).toContain('idempotency-key');
    const refused = await anyone.get('/v1/me', { origin: ALLOWED_ORIGIN });
    expect(refused.headers.get('access-control-allow-origin')).toBe(ALLOWED_ORIGIN);
  });

  it('allows no other', async () => {
    expect((await preflight('https://other.example')).headers.get('access-control-allow-origin')).toBeNull();
  });
});
