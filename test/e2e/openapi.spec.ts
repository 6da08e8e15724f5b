import { randomUUID } from 'node:crypto';
import SwaggerParser from '@apidevtools/swagger-parser';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { createParser } from 'eventsource-parser';
import { type Answer, Api, call, target, User } from '../support/index.js';

const { url, admin, model } = target();
const LUNCH = { category: '餐饮', amount: 35, title: '午饭' };
const STREAM = { accept: 'text/event-stream' };
const ajv = addFormats(new Ajv2020({ strict: false }));

interface Sent {
  path?: Record<string, string>;
  body?: unknown;
  headers?: Record<string, string>;
  query?: string;
}

let document: any;
let operations: any[];
let user: User;
/** Each operation's id with each status and media type that it has answered with. */
const held = new Set<string>();

/** A field that the document leaves out is as much a fault as one that it gets wrong. */
function closed(schema: any): any {
  if (Array.isArray(schema)) return schema.map(closed);
  if (typeof schema !== 'object' || schema === null) return schema;
  const copy = Object.fromEntries(Object.entries(schema).map(([key, part]) => [key, closed(part)]));
  return schema.type === 'object' && schema.properties ? { additionalProperties: false, ...copy } : copy;
}

function expectToFit(schema: object, value: unknown) {
  expect({ value, faults: ajv.validate(schema, value) ? [] : ajv.errors }).toEqual({ value, faults: [] });
}

function eventsIn(text: string) {
  const events: any[] = [];
  createParser({ onEvent: (event) => event.data !== '[DONE]' && events.push(event) }).feed(text);
  return events.map((event) => ({ ...event, data: JSON.parse(event.data) }));
}

/** Makes a request from the document, as a generated client would, and holds the answer against it. */
async function hold(caller: Api, id: string, status: number, { path = {}, body, headers, query = '' }: Sent = {}) {
  const operation = operations.find(({ operationId }) => operationId === id);
  const address = operation.path.replace(/\{(\w+)\}/g, (_: string, name: string) => path[name] ?? 'unknown');
  const answer: Answer = await caller.send(operation.method, address + query, body, headers);
  expect({ id, ...answer }).toMatchObject({ status });
  const bodySchema = operation.requestBody?.content['application/json']?.schema;
  if (status < 300 && bodySchema && body) expectToFit(closed(bodySchema), body);

  const { content = {}, description } = operation.responses[status];
  const sentType = answer.headers.get('content-type')?.split(';')[0] ?? '';
  const type = '*/*' in content ? '*/*' : sentType;
  held.add(`${id} ${status} ${answer.body === '' ? '' : type}`);
  if (answer.body === '') return expect(content).toEqual({});

  const { schema } = content[type];
  if (type === 'text/event-stream') {
    const events = eventsIn(answer.body);
    for (const event of events) expectToFit(closed(schema), event.id ? event : event.data);
    return events;
  }
  // A tool's refusal carries the fields of its result.
  if (schema.format !== 'binary') expectToFit(answer.body.runId ? schema : closed(schema), answer.body);
  const code = status >= 400 && !answer.body.jsonrpc && (answer.body.code ?? answer.body.error.code);
  if (code && status !== 502) expect(description).toContain(`\`${code}\``);
  return answer.body;
}

beforeAll(async () => {
  document = await SwaggerParser.validate(await new Api(url).ok('GET', '/openapi.json'), {
    resolve: { external: false },
  });
  operations = Object.entries<any>(document.paths).flatMap(([path, item]) =>
    Object.entries<any>(item).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
  user = await admin.signUp();
});

it('gives each operation an id of its own, a summary and every parameter of its path', () => {
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { path, summary, parameters } of operations) {
    const declared = parameters.filter((each: any) => each.in === 'path').map(({ name }: any) => `{${name}}`);
    expect([path, typeof summary, declared.sort()]).toEqual([path, 'string', (path.match(/\{\w+\}/g) ?? []).sort()]);
  }
});

it('says truly who may call each route', async () => {
  for (const { operationId, security, requestBody } of operations) {
    if (security.length === 0 && requestBody) await hold(new Api(url), operationId, 422, { body: {} });
    else if (security.length === 0) await hold(new Api(url), operationId, 200);
    else await hold('admin' in security[0] ? user : admin, operationId, 401);
  }
});

it('holds for an unknown id and a body of the wrong kind, on every route', async () => {
  const bodies: Record<string, object> = { decideApproval: { approve: true }, settleOutcome: { done: true } };
  for (const { operationId, security, path, method, requestBody } of operations) {
    const caller = security[0]?.admin ? admin : user;
    const body = requestBody && (bodies[operationId] ?? {});
    // A PUT makes what it names, and a chat that has not begun is an empty one.
    if (path.includes('{') && method !== 'PUT' && !path.startsWith('/v1/ui/chat'))
      await hold(caller, operationId, 404, { body });
    const headers = { 'content-type': requestBody?.content['text/plain'] ? 'text/csv' : 'text/plain' };
    if (requestBody) await hold(caller, operationId, 415, { body: {}, headers });
    if (requestBody) await hold(caller, operationId, 400, { body: 'not an object' });
  }
});

it('holds for users, keys and tokens', async () => {
  const body = { name: 'Ada', externalId: randomUUID() };
  const path = { id: (await hold(admin, 'createUser', 201, { body })).id };
  await hold(admin, 'createUser', 409, { body });
  await hold(admin, 'createUser', 422, { body: {} });
  await hold(admin, 'listUsers', 200, { query: '?limit=1' });
  await hold(admin, 'listUsers', 422, { query: '?limit=0' });
  await hold(admin, 'getUser', 200, { path });
  await hold(admin, 'updateUser', 200, { path, body: { toolsets: ['ledger'] } });
  await hold(admin, 'updateUser', 200, { path, body: { toolsets: null } });
  const key = await hold(admin, 'createKey', 201, { path });
  const rotated = await hold(admin, 'rotateKey', 201, { path: { ...path, keyId: key.id } });
  await hold(admin, 'listKeys', 200, { path });
  await hold(admin, 'revokeKey', 204, { path: { ...path, keyId: rotated.id } });
  await hold(admin, 'createToken', 201, { path, body: { expiresInSeconds: 60 } });
  await hold(admin, 'revokeTokens', 204, { path });
  await hold(admin, 'eraseUser', 204, { path });
  await hold(user, 'getMe', 200);
  await hold(user, 'updateMe', 200, { body: { currency: 'CNY' } });
  await hold(admin, 'listToolsets', 200);
  await hold(admin, 'restoreToolset', 204, { path: { name: 'ledger' } });
  await hold(admin, 'listUnknownOutcomes', 200);
  await hold(admin, 'getMetrics', 200);
  await hold(admin, 'listModelTraits', 200);
  await hold(admin, 'listAllRuns', 200);
  await hold(admin, 'getUsage', 200);
  const tenant = { name: randomUUID() };
  await hold(admin, 'putTenant', 200, { path: tenant, body: { dailyTokens: 1000 } });
  await hold(admin, 'getTenant', 200, { path: tenant });
});

it('holds for devices and invitations', async () => {
  const { id: keyId } = await hold(user, 'createOwnKey', 201, { body: { name: 'Script', scopes: ['read'] } });
  await hold(user, 'revokeOwnKey', 204, { path: { keyId } });
  const stranger = new Api(url);
  const pairing = await hold(user, 'createPairing', 201);
  await hold(stranger, 'pair', 201, { body: { code: pairing.code, device: 'Phone' } });
  await hold(user, 'listOwnKeys', 200);
  await hold(user, 'getBackup', 200);
  const { code } = await (await admin.signUp()).tool('edit_book', { action: 'invite' });
  await hold(stranger, 'readInvitation', 200, { body: { code } });
  await hold(stranger, 'signUp', 201, { body: { code, name: 'Sam' } });
  await hold(stranger, 'signUp', 404, { body: { code, name: 'Sam' } });
});

it('holds for agents', async () => {
  const path = { name: randomUUID() };
  await hold(admin, 'putAgent', 200, { path, body: { instructions: 'Be brief.', tools: ['ledger'] } });
  await hold(admin, 'getAgent', 200, { path });
  await hold(admin, 'listAgents', 200);
  await hold(admin, 'deleteAgent', 204, { path });
});

it('holds for tools and files', async () => {
  const path = { name: 'create_item' };
  await hold(user, 'listTools', 200);
  await hold(user, 'callTool', 200, { path, body: LUNCH });
  await hold(user, 'callTool', 202, { path, body: LUNCH, headers: { prefer: 'respond-async' } });
  await hold(user, 'callTool', 422, { path, body: {} });
  await hold(user, 'callTool', 413, { path, body: { title: 'a'.repeat(3_000_000) } });
  const form = new FormData();
  form.set('file', new Blob(['a,b'], { type: 'text/csv' }), 'bill.csv');
  const { id } = await hold(user, 'uploadFile', 201, { body: form });
  await hold(user, 'downloadFile', 200, { path: { id } });
});

it('holds for a run in each of its states, its events and its conversation', async () => {
  const { item } = await user.tool('create_item', LUNCH);
  const steps = [call('create_item', LUNCH), call('delete_item', { id: item.id }), '好了'];
  const body = { message: (await model.script('昨天午饭35，删掉旧的', steps)).message };
  const events = await hold(user, 'createRun', 200, { body, headers: STREAM });
  const { id, conversationId, status } = events.at(-1).data;
  expect(status).toBe('awaiting_approval');
  await hold(user, 'listApprovals', 200);
  const decision = { path: { id }, body: { approve: true } };
  await hold(user, 'decideApproval', 202, { ...decision, headers: { prefer: 'respond-async' } });
  await hold(user, 'decideApproval', 200, decision);
  await hold(user, 'decideApproval', 200, { ...decision, headers: STREAM });
  await hold(user, 'getRun', 200, { path: { id } });
  await hold(admin, 'inspectRun', 200, { path: { id } });
  const all = await hold(user, 'getRunEvents', 200, { path: { id } });
  expect(all.map(({ event }: any) => event)).toEqual(
    expect.arrayContaining(['run_created', 'tool_call', 'tool_result', 'approval_required', 'reply_delta', 'run']),
  );

  const fault = { error: { status: 401, message: 'Incorrect API key' } };
  const next = async (script: any[]) => ({
    message: (await model.script('午饭35', script)).message,
    conversationId,
    fileIds: [await user.upload('note.txt', 'a')],
  });
  expect((await hold(user, 'createRun', 200, { body: await next([fault]) })).status).toBe('failed');
  const degraded = await hold(user, 'createRun', 200, {
    body: await next([call('create_item', '{'), steps[0], fault]),
  });
  expect(degraded.degraded).toBe(true);
  const slow = { body: await next([{ text: '好', hold: true }]), headers: { prefer: 'respond-async' } };
  await hold(user, 'cancelRun', 200, { path: { id: (await hold(user, 'createRun', 202, slow)).id } });
  await hold(user, 'createRun', 422, { body: { message: 'hi', model: 'nope' } });

  const path = { id: conversationId };
  await hold(user, 'listConversations', 200);
  await hold(user, 'getConversation', 200, { path });
  await hold(user, 'listRuns', 200, { path });
  await hold(user, 'deleteConversation', 204, { path });
});

it('holds for captured text', async () => {
  const script = await model.script('你好', [{ text: '没有可记的', hold: true }]);
  const body = { text: script.message };
  await hold(user, 'captureText', 202, { body, headers: { prefer: 'respond-async' } });
  await script.asked(1);
  await script.release();
  await hold(user, 'captureText', 200, { body });
  const { runs } = await hold(user, 'listCaptures', 200);
  await hold(user, 'dismissCapture', 204, { path: { id: runs[0].id } });
});

it('holds for a UI chat', async () => {
  const script = await model.script('午饭35', [call('create_item', LUNCH), { text: '好了', hold: true }]);
  const [path, parts] = [{ id: 'chat' }, [{ type: 'text', text: script.message }]];
  const sent = hold(user, 'sendUiMessage', 200, { body: { ...path, messages: [{ id: 'm', role: 'user', parts }] } });
  await script.asked(2);
  await hold(user, 'listUiMessages', 200, { path });
  await hold(user, 'stopUiChat', 204, { path });
  await hold(user, 'resumeUiChat', 200, { path });
  await hold(user, 'resumeUiChat', 204, { path });
  await sent;
  expect((await hold(user, 'listUiMessages', 200, { path })).messages).toHaveLength(2);
  await hold(user, 'sendUiMessage', 422, { body: path });
});

it('holds for chat completions and MCP', async () => {
  const chat = async (step: any, fields = {}) => ({
    body: { messages: [{ role: 'user', content: (await model.script('你好', [step])).message }], ...fields },
  });
  const fault = { error: { status: 401, message: 'Incorrect API key' } };
  await hold(user, 'listModels', 200);
  await hold(user, 'getModel', 200, { path: { id: 'tallyline' } });
  await hold(user, 'createChatCompletion', 200, await chat('你好！'));
  for (const stream of [false, true]) {
    const tools = [{ type: 'function', function: { name: 'locate' } }];
    await hold(user, 'createChatCompletion', 200, await chat(call('locate'), { tools, stream }));
  }
  await hold(user, 'createChatCompletion', 502, await chat(fault));
  for (const step of ['你好！', fault]) {
    const streamed = await chat(step, { stream: true, stream_options: { include_usage: true } });
    await hold(user, 'createChatCompletion', 200, streamed);
  }

  const headers = { accept: 'application/json, text/event-stream' };
  const list = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const modern = { ...headers, 'mcp-protocol-version': '2026-07-28', 'mcp-method': list.method };
  await hold(user, 'serveMcp', 200, { headers, body: list });
  await hold(user, 'serveMcp', 200, { headers: modern, body: { ...list, params: { _meta } } });
  await hold(user, 'serveMcp', 202, { headers, body: { jsonrpc: '2.0', method: 'notifications/initialized' } });
  await hold(user, 'serveMcp', 400, { headers, body: {} });
  await hold(user, 'serveMcp', 406, { body: list });
});

it('has seen every success that the document describes', () => {
  const described = operations.flatMap(({ operationId, responses }) =>
    Object.entries<any>(responses)
      .filter(([status]) => Number(status) < 300)
      .flatMap(([status, { content }]) =>
        Object.keys(content ?? { '': 0 }).map((type) => `${operationId} ${status} ${type}`),
      ),
  );
  // These need a toolset to be away or to fail, which would disturb the suites that share this stack.
  expect(described.filter((each) => !held.has(each)).sort()).toEqual([
    'eraseUser 202 application/json',
    'retireToolset 204 ',
    'settleOutcome 200 application/json',
  ]);
});
