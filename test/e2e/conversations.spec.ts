import type { User } from '../support/index.js';
import { admin, amountsOf, chat, expectProblem, model, recordLunch } from './fixtures.js';

let user: User;
beforeEach(async () => void (user = await admin.signUp()));

/** The ids on each page of a list. */
async function pagesOf(path: string, field: string) {
  const pages = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await user.ok('GET', `${path}?limit=2${cursor && `&cursor=${cursor}`}`);
    pages.push(page[field].map((row: any) => row.id));
    cursor = page.nextCursor;
  }
  return pages;
}

it('lists conversations by their latest use, titled by their first message', async () => {
  const ids = [];
  for (const text of ['rent', 'groceries', 'travel']) ids.push((await chat(user, text)).conversationId);
  await chat(user, 'the deposit', { conversationId: ids[0] });
  expect(await pagesOf('/v1/conversations', 'conversations')).toEqual([[ids[0], ids[2]], [ids[1]]]);
  expect((await user.ok('GET', `/v1/conversations/${ids[0]}`)).title).toMatch(/^rent/);
});

it('pages back through runs, unfinished ones included', async () => {
  const first = await chat(user, 'one');
  const { conversationId } = first;
  const second = await chat(user, 'two', { conversationId });
  const held = await model.script('three', [{ text: 'Three.', hold: true }]);
  const third = await user.begin(held.message, { conversationId });
  expect(await pagesOf(`/v1/conversations/${conversationId}/runs`, 'runs')).toEqual([
    [second.id, third.id],
    [first.id],
  ]);
  await held.release();
});

it.each(['limit=0', 'limit=201', 'limit=many', 'cursor=nonsense'])('refuses the page %s', async (query) => {
  expectProblem(await user.get(`/v1/conversations?${query}`), 422, 'invalid_request', query.split('=')[0]);
});

it('deletes a conversation with its runs, and keeps what they wrote', async () => {
  const { id, conversationId } = await user.run((await model.script('午饭35', [recordLunch, '好。'])).message);
  await user.ok('DELETE', `/v1/conversations/${conversationId}`);
  expectProblem(await user.get(`/v1/conversations/${conversationId}`), 404, 'not_found');
  expectProblem(await user.get(`/v1/runs/${id}`), 404, 'not_found');
  expectProblem(await user.post('/v1/runs', { message: 'more', conversationId }), 404, 'not_found');
  expect(await amountsOf(user)).toEqual([35]);
});
