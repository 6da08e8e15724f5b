import { randomUUID } from 'node:crypto';
import { call, textOf } from '../support/index.js';
import { admin, expectProblem, LUNCH, model, recordLunch } from './fixtures.js';

async function newAgent(fields: object) {
  const name = `agent-${randomUUID()}`;
  return admin.ok('PUT', `/v1/agents/${name}`, { instructions: 'Speak as an auditor.', ...fields });
}

it('gives the model its own instructions, tools and model, and runs no other tool', async () => {
  const [user, { name }] = [await admin.signUp(), await newAgent({ tools: ['list_items'], model: 'scripted-other' })];
  const script = await model.script('午饭35', [recordLunch, '不行']);
  const run = await user.run(script.message, { agent: name });
  expect(run).toMatchObject({
    agent: name,
    model: 'scripted-other',
    toolCalls: [{ result: { code: 'unknown_tool' } }],
  });
  const [{ messages, tools }] = await script.requests();
  expect(textOf(messages[0])).toMatch(/Speak as an auditor\.$/);
  expect([tools!.map((tool) => tool.function.name), await user.items()]).toEqual([['list_items'], []]);
});

it('has its own limit of rounds', async () => {
  const [user, { name }] = [await admin.signUp(), await newAgent({ maxToolRounds: 2 })];
  const script = await model.script('查账', [call('list_items')], { withoutTools: ['就这些。'] });
  const run = await user.run(script.message, { agent: name });
  expect([run.toolCalls.length, run.reply, run.degradedBy.code]).toEqual([2, '就这些。', 'round_limit']);
});

it('can ask before every write, and never before a read', async () => {
  const [user, { name }] = [await admin.signUp(), await newAgent({ askBeforeWrites: true })];
  const script = await model.script('午饭35', [call('list_items'), recordLunch, '好']);
  const run = await user.run(script.message, { agent: name });
  expect(run.pendingApprovals).toMatchObject([{ name: 'create_item', doubt: { code: 'every_write' } }]);
  expect(await user.items()).toEqual([]);
  await user.ok('POST', `/v1/runs/${run.id}/approvals`, { approve: true });
  expect(await user.items()).toMatchObject([{ amount: 35 }]);
});

it('takes a whole toolset by its name, but never one that its user lacks', async () => {
  const { name, unknownTools } = await newAgent({ tools: ['ledger', 'lsit_items'] });
  expect(unknownTools).toEqual(['lsit_items']);
  const [user, barred] = [await admin.signUp(), await admin.signUp()];
  await admin.ok('PATCH', `/v1/users/${barred.id}`, { toolsets: [] });
  const script = await model.script('午饭35', [recordLunch, '好'], { withoutTools: ['不行'] });
  expect((await user.run(script.message, { agent: name })).toolCalls[0].result.success).toBe(true);
  expect(await barred.run(script.message, { agent: name })).toMatchObject({ reply: '不行', toolCalls: [] });
});

it('is a model in chat completions, until it is deleted', async () => {
  const [user, { name }] = [await admin.signUp(), await newAgent({ tools: ['list_items'] })];
  expect((await user.ok('GET', '/v1/models')).data.map(({ id }: any) => id)).toContain(name);
  const script = await model.script('午饭35', [call('create_item', LUNCH), '不行']);
  const messages = [
    { role: 'system', content: 'Be brief.' },
    { role: 'user', content: script.message },
  ];
  expect((await user.ok('POST', '/v1/chat/completions', { model: name, messages })).model).toBe(name);
  expect(textOf((await script.requests())[0].messages[0])).toMatch(/auditor\.\n\nBe brief\.$/);
  expect(await user.items()).toEqual([]);

  await admin.ok('DELETE', `/v1/agents/${name}`);
  expect((await user.post('/v1/chat/completions', { model: name, messages })).status).toBe(404);
  expectProblem(await user.post('/v1/runs', { message: 'hi', agent: name }), 422, 'unknown_agent');
});

it.each([
  ['a%20b', {}, 'invalid_request'],
  ['tallyline-no-tools', {}, 'invalid_request'],
  ['scripted', {}, 'invalid_request'],
  ['fine', { tool: ['list_items'] }, 'invalid_request'],
  ['fine', { model: 'nope' }, 'unknown_model'],
])('refuses the agent %s with %j', async (name, fields, code) => {
  expectProblem(await admin.send('PUT', `/v1/agents/${name}`, { instructions: '', ...fields }), 422, code);
});
