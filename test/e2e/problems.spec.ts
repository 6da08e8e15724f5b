import type { User } from '../support/index.js';
import { admin, amountsOf, expectProblem, LUNCH, url } from './fixtures.js';

let user: User;
beforeAll(async () => void (user = await admin.signUp()));

async function postRaw(path: string, body: string, type = 'application/json') {
  const headers = { authorization: `Bearer ${user.key}`, 'content-type': type };
  const response = await fetch(url + path, { method: 'POST', headers, body });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

it.each([
  [{}, 'message'],
  [{ message: '  ' }, 'message'],
  [{ message: 35 }, 'message'],
  [{ message: 'hi', sentAt: 'yesterday' }, 'sentAt'],
  [{ message: 'hi', timeZone: 'Beijing' }, 'timeZone'],
  [{ message: 'hi', conversationId: { $ne: null } }, 'conversationId'],
  [{ message: 'hi', conversation_id: 'misspelt' }, 'conversation_id'],
])('names what is wrong with the run %j', async (body, field) => {
  expectProblem(await user.post('/v1/runs', body), 422, 'invalid_request', field);
});

it('lists the models when it is asked for another', async () => {
  expectProblem(await user.post('/v1/runs', { message: 'hi', model: 'other' }), 422, 'unknown_model', 'scripted');
});

it.each([
  ['create_item', { ...LUNCH, amount: 'lots' }, 'amount'],
  ['create_item', { ...LUNCH, amount: -5 }, 'amount'],
  ['create_item', { ...LUNCH, date: '2026-02-30' }, 'date'],
  ['get_summary', { month: '2026-02', startDate: '2026-02-01', endDate: '2026-02-03' }, 'month'],
])('names what is wrong with %s %j', async (name, args, field) => {
  expectProblem(await user.post(`/v1/tools/${name}`, args), 422, 'invalid_arguments', field);
});

it('refuses a body that is broken, of another type, too large or too deep', async () => {
  expectProblem(await postRaw('/v1/runs', '{"message": '), 400, 'bad_request');
  expectProblem(await postRaw('/v1/tools/get_summary', 'month=2026-02', 'text/plain'), 415, 'unsupported_media_type');
  expectProblem(await user.post('/v1/runs', { message: 'x'.repeat(3_000_000) }), 413, 'too_large', /\d+ bytes/);
  const deep = `{"a":${'['.repeat(5000)}${']'.repeat(5000)}}`;
  expectProblem(await postRaw('/v1/tools/get_summary', deep), 422, 'invalid_request', 'deep');
});

it('answers 404 for an unknown route, tool or id', async () => {
  for (const path of ['/v1/nothing', '/v1/runs/nothing', '/v1/conversations/nothing', '/v1/files/nothing']) {
    expectProblem(await user.get(path), 404, 'not_found');
  }
  expectProblem(await user.post('/v1/tools/nothing', {}), 404, 'unknown_tool');
  expectProblem(await user.post('/v1/tools/delete_item', { id: 'f'.repeat(24) }), 404, 'not_found');
});

it('stores nothing of a request that it refused', async () => {
  expect((await user.ok('GET', '/v1/conversations')).conversations).toEqual([]);
  expect(await amountsOf(user)).toEqual([]);
});

it.each(['/v1/chat/completions', '/v1/runs', '/v1/users', '/mcp', '/admin/queues/api/queues'])(
  'checks the key for %s before it reads the body',
  async (path) => {
    const headers = { 'content-type': 'application/json', authorization: 'Bearer tl_unknown' };
    const answer = await fetch(url + path, { method: 'POST', headers, body: '{"broken' });
    expect(answer.status).toBe(401);
  },
);

it('refuses a body for its depth or width before parsing it', async () => {
  // None of these is whole JSON, so a parser would have answered with its own error.
  expect((await postRaw('/v1/chat/completions', '['.repeat(8_000_000))).body.error.message).toContain('deep');
  expectProblem(await postRaw('/v1/runs', `{"a":[${'{},'.repeat(60_000)}`), 422, 'invalid_request', 'values');
  expectProblem(await postRaw('/v1/runs', `{${'"a":1,'.repeat(2000)}`), 422, 'invalid_request', 'keys');
  expectProblem(await postRaw('/v1/runs', '{}', 'application/json; charset=utf-16'), 415, 'unsupported_media_type');
});
