import { type Answer, call, target, type User } from '../support/index.js';

export const { url, admin, model } = target();

export const LUNCH = { category: '餐饮', amount: 35, title: '午饭' };
export const TAXI = { category: '交通', amount: 20, title: '打车' };
export const recordLunch = call('create_item', LUNCH);

export const together = (...steps: ReturnType<typeof call>[]) => ({ calls: steps.flatMap(({ calls }) => calls) });

/** The amounts in a user's ledger, smallest first. */
export const amountsOf = async (user: User) => (await user.items()).map((item) => item.amount).sort((a, b) => a - b);

/** Has the model answer one message with a few words. */
export async function chat(user: User, text: string, fields: object = {}) {
  return user.run((await model.script(text, [`About ${text}.`])).message, fields);
}

/** A user with one entry, and a script in which the model deletes it. */
export async function aboutToDelete() {
  const user = await admin.signUp();
  const { item } = await user.tool('create_item', LUNCH);
  const script = await model.script('删掉午饭', [call('delete_item', { id: item.id }), 'Settled.']);
  return { user, item, script };
}

export function expectProblem(answer: Answer, status: number, code: string, detail: string | RegExp = /./) {
  expect(answer.body).toMatchObject({ status, code, title: expect.any(String), detail: expect.stringMatching(detail) });
  expect(answer.status).toBe(status);
  expect(answer.headers.get('content-type')).toMatch(/^application\/problem\+json/);
}
