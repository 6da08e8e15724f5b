import { call, User } from '../support/index.js';
import { admin, amountsOf, expectProblem, model } from './fixtures.js';

const DINNER = { amount: 122, title: '晚饭', category: '餐饮' };

async function drafted(given?: User) {
  const user = given ?? (await admin.signUp());
  const misread = call('create_item', DINNER);
  const script = await model.script('晚饭一百二', [misread, misread, '好。']);
  const run = await user.run(script.message);
  const [{ toolCallId }] = run.pendingApprovals;
  const answer = (more: object) => user.post(`/v1/runs/${run.id}/approvals`, { approve: true, toolCallId, ...more });
  return { user, script, run, answer, edit: (change: object) => answer({ args: { ...DINNER, ...change } }) };
}

it("gives a draft's book and entry as fields", async () => {
  const { user, run } = await drafted();
  const [{ id }] = (await user.tool('list_books')).books;
  expect(run.pendingApprovals[0].details).toMatchObject({ book: { id }, item: { ...DINNER, currency: 'CNY' } });
});

it('runs an edit once, however often it is sent, and shows it to the model and to every client', async () => {
  const { user, script, run, edit } = await drafted();
  const answers = await Promise.all([1, 2, 3].map(() => edit({ amount: 120 })));
  expect([...answers, await edit({ amount: 120 })].map(({ status }) => status)).toEqual([200, 200, 200, 200]);
  expect(await amountsOf(user)).toEqual([120]);

  const { toolCalls } = await user.settled(run.id);
  expect(toolCalls.at(-1)).toMatchObject({ args: { amount: 120 }, proposedArgs: DINNER, result: { success: true } });
  const [made, result] = (await script.requests()).at(-1)!.messages.slice(-2);
  expect(JSON.stringify(made)).toContain('120');
  expect(result.content).toContain('"editedByUser":true');
  expectProblem(await edit({ amount: 121 }), 409, 'conflict');
});

it('keeps the draft through edits that the schema, the preview or the tool refuses', async () => {
  const { user, edit, answer } = await drafted();
  for (const [change, code] of [
    [{ colour: 'red' }, 'invalid_arguments'],
    [{ amount: 1.234 }, 'invalid_arguments'],
    [{ account: '没有的卡' }, 'not_found'],
  ] as const) {
    const { body } = await edit(change);
    expect(body).toMatchObject({
      status: 'awaiting_approval',
      pendingApprovals: [{ args: DINNER, refusedEdit: { code } }],
    });
  }
  expect((await answer({})).body.status).toBe('completed');
  expect(await amountsOf(user)).toEqual([122]);
});

it('takes one of two different edits that race, and tells the other', async () => {
  const { user, edit } = await drafted();
  const answers = await Promise.all([edit({ amount: 1 }), edit({ amount: 2 })]);
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await amountsOf(user)).toEqual([answers[0].status === 200 ? 1 : 2]);
});

it('refuses an edit that names no call, declines, or comes from a key that makes no direct call', async () => {
  const { user, answer } = await drafted();
  for (const more of [{ toolCallId: undefined }, { approve: false }, { args: [] }])
    expectProblem(await answer({ args: DINNER, ...more }), 422, 'invalid_request');

  const { token } = await admin.ok('POST', `/v1/users/${user.id}/tokens`, { context: { order: 7 } });
  const bound = await drafted(new User(user.url, token, user.id));
  expectProblem(await bound.edit({ amount: 1 }), 403, 'forbidden');
  expect(await amountsOf(user)).toEqual([]);
});
