import { type Stack, type User, waitFor } from '../../support/index.js';
import { create, titlesOf } from '../../stacks/support/ledger.js';

/** Users who send one message after another, each until it is answered. Gives what stops them and checks the books. */
export async function steadyUse(stack: Stack) {
  stack.model.otherwise(({ round, message }) => (round ? '好了' : create(message.match(/#\w+/)![0])));
  let stopping = false;
  let answered = 0;
  const keepSending = async (user: User) => {
    const sent = [];
    while (!stopping) {
      const title = `#${'abcdefghij'[sent.length % 10]}${sent.length}x`;
      sent.push(title);
      const attempt = async () => {
        const answer = await user.post('/v1/runs', { message: `20元 ${title}` }, { 'idempotency-key': title });
        return ![202, 503].includes(answer.status) && answer;
      };
      const { body } = await waitFor(`an answer to ${title}`, attempt, 100_000);
      expect(body).toMatchObject({ status: 'completed', degraded: false, toolCalls: [{ result: { success: true } }] });
      answered++;
    }
    return sent.sort();
  };
  const users = await Promise.all([1, 2, 3, 4].map(() => stack.signUp()));
  const sending = Promise.allSettled(users.map(keepSending));
  await waitFor('some answers', () => answered >= 8);
  return async () => {
    stopping = true;
    for (const [n, sent] of (await sending).entries()) {
      if (sent.status === 'rejected') throw sent.reason;
      expect(await titlesOf(users[n]!)).toEqual(sent.value);
    }
  };
}
