import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { call, type Stack, type User, waitFor } from '../support/index.js';
import type { Inspector } from './support/inspector.js';
import { create, entry } from './support/ledger.js';
import { stacksOfSuite } from './support/stacks.js';

const TRACE_ID = '0af7651916cd43dd8448eb211c80319c';
const CLIENT_SPAN_ID = 'b7ad6b7169203331';
const SECRET = 'private';

const spans: any[] = [];
const collector = createServer(async (request, response) => {
  for (const { resource, scopeSpans } of ((await json(request)) as any).resourceSpans) {
    const service = resource.attributes.find(({ key }: any) => key === 'service.name').value.stringValue;
    spans.push(...scopeSpans.flatMap((scope: any) => scope.spans).map((span: object) => ({ ...span, service })));
  }
  response.end('{}');
});

const startStack = stacksOfSuite();
let stack: Stack;
let inspector: Inspector;
let user: User;
let run: any;

beforeAll(async () => {
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${(collector.address() as AddressInfo).port}`,
    OTEL_BSP_SCHEDULE_DELAY: '100',
    LOG_LEVEL: 'trace',
    RATE_LIMIT_PER_MINUTE: '100',
  };
  ({ stack, inspector } = await startStack({ env }));
  user = await stack.signUp({ name: SECRET });
  const script = await stack.model.script(`${SECRET} 20元`, [
    create(SECRET),
    call('list_items', { keyword: SECRET }),
    SECRET,
  ]);
  const { id } = await user.begin(script.message, {}, { traceparent: `00-${TRACE_ID}-${CLIENT_SPAN_ID}-01` });
  run = await user.settled(id);

  // Refusals and errors are where a user's words most often get quoted.
  const failing = await stack.model.script(SECRET, [{ error: { status: 401, message: `Bad key for ${SECRET}` } }]);
  await user.settled((await user.begin(failing.message)).id);
  await user.post('/v1/tools/update_item', { ...entry(SECRET), id: SECRET, date: SECRET });
  await user.post('/v1/runs', { message: SECRET, timeZone: SECRET });
  await user.get(`/v1/runs/${SECRET}?q=${SECRET}`);
});
afterAll(() => void collector.close());

test("both apps' logs carry the run's id, and neither a user's words nor a key", () => {
  for (const service of [stack.gateways[0]!, stack.executors[0]!]) {
    const lines = service.log().trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).runId)).toContain(run.id);
    for (const secret of [SECRET, user.key, stack.env.ADMIN_TOKEN!])
      expect(lines.filter((line) => line.includes(secret))).toEqual([]);
  }
});

test('the metrics count runs, tools, model requests and tokens', async () => {
  const metrics: string = await stack.admin.ok('GET', '/metrics');
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'tallyline_runs_total{kind="message",status="completed"} 1',
      'tallyline_runs_total{kind="message",status="failed"} 1',
      'tallyline_run_seconds_count{kind="message"} 2',
      'tallyline_tool_call_seconds_count{tool="create_item",outcome="success"} 1',
      'tallyline_tool_call_seconds_count{tool="list_items",outcome="success"} 1',
      'tallyline_tool_call_seconds_count{tool="update_item",outcome="failure"} 1',
      'tallyline_model_request_seconds_count{model="scripted",outcome="ok"} 3',
      `tallyline_tokens_total{model="scripted",type="prompt"} ${run.usage.promptTokens}`,
      'tallyline_open_runs 0',
      'tallyline_unknown_outcomes{toolset="ledger"} 0',
      'tallyline_owed_retries{toolset="ledger",kind="external"} 0',
    ]),
  );
  expect((await user.get('/metrics')).status).toBeGreaterThanOrEqual(401);
});

test('the metrics count the work that is owed while no job waits', async () => {
  const [past, shared] = [new Date(0), (name: string) => inspector.collection('shared', name)];
  const attempt = { toolset: 'ledger', tool: 'gone', unknownAt: past };
  await shared('attempts').insertMany([{ ...attempt, dueAt: new Date(Date.now() + 3600_000) }, attempt]);
  expect((await stack.admin.ok('GET', '/metrics')).split('\n')).toEqual(
    expect.arrayContaining([
      'tallyline_unknown_outcomes{toolset="ledger"} 2',
      'tallyline_owed_retries{toolset="ledger",kind="external"} 1',
    ]),
  );
});

test("one trace leads from the client's request through the queue to the tool", async () => {
  const lineage = (span: any): string[] => {
    const parent =
      span.parentSpanId === CLIENT_SPAN_ID ? [] : lineage(spans.find(({ spanId }) => spanId === span.parentSpanId));
    return [...parent, `${span.service} ${span.name}`];
  };
  const named = (name: string) => spans.find((span) => span.traceId === TRACE_ID && span.name === name);

  const step = ['tallyline-gateway POST', 'tallyline-gateway step'];
  expect(await waitFor('the spans', () => lineage(named('execute_tool list_items')))).toEqual([
    ...step,
    'tallyline-ledger execute_tool list_items',
  ]);
  expect(lineage(named('chat scripted'))).toEqual([...step, 'tallyline-gateway chat scripted']);
  const attributesOf = (span: any) =>
    Object.fromEntries(span.attributes.map(({ key, value }: any) => [key, Object.values(value)[0]]));
  expect(attributesOf(named('chat scripted'))).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.request.model': 'scripted',
    'gen_ai.conversation.id': run.conversationId,
    'gen_ai.usage.input_tokens': 100,
  });
  expect(attributesOf(named('execute_tool list_items'))).toMatchObject({
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.call.id': run.toolCalls[1].id,
  });
  const refused = await waitFor('its span', () => spans.find(({ name }) => name === 'execute_tool update_item'));
  expect([attributesOf(refused)['error.type'], refused.status.code]).toEqual(['invalid_arguments', 2]);
  expect(JSON.stringify(spans)).not.toContain(SECRET);
});

test("every Redis key expires, or is a queue's own, or is a finished job that will be removed", async () => {
  await inspector.idle('runs', 'tools-ledger');
  const finished = await inspector.queue('tools-ledger').getJobs(['completed', 'failed']);
  const bounded = { age: expect.any(Number), count: expect.any(Number) };
  for (const { opts } of finished) expect(opts).toMatchObject({ removeOnComplete: bounded, removeOnFail: bounded });

  const lasting = [];
  for (const key of await inspector.keys()) if ((await inspector.redis.ttl(key)) === -1) lasting.push(key);
  const ofQueue = /:queue:[\w-]+:(meta|id|marker|events|completed|failed|stalled)$/;
  const others = lasting.filter((key) => !ofQueue.test(key)).map((key) => key.split(':').at(-1));
  expect(others.sort()).toEqual(finished.map(({ id }) => id).sort());
});

test('receipts and runs outside a conversation expire', async () => {
  const ttlOf = async (database: string, name: string) =>
    (await inspector.collection(database, name).indexes()).flatMap((index) => index.expireAfterSeconds ?? []);
  const runs = inspector.collection('gateway', 'runs');

  expect([await ttlOf('ledger', 'receipts'), await ttlOf('gateway', 'runs')]).toEqual([[30 * 86_400], [0]]);
  expect((await runs.findOne({ conversationId: null })).expiresAt).toBeDefined();
  expect((await runs.findOne({ _id: run.id })).expiresAt).toBeUndefined();
});
