import type { Stack } from '../support/index.js';
import { type Figure, repeatedly, scriptOneWrite, takeTurn } from './measure.js';

const USERS = 32;
const SLOW_MODEL_MS = 500;

/** One message that makes one write: two requests to the model, one job and one transaction. */
export async function benchTurn(stack: Stack): Promise<Figure[]> {
  const users = await Promise.all(Array.from({ length: USERS }, () => stack.signUp()));
  const turn = (n: number) => takeTurn(users[n % USERS]!);
  scriptOneWrite(stack);
  await repeatedly(1000, USERS, turn);
  const alone = await repeatedly(300, 1, turn);
  const together = await repeatedly(2000, USERS, turn);

  scriptOneWrite(stack, SLOW_MODEL_MS);
  const slow = await repeatedly(20, 2, turn);
  return [
    { what: 'A turn alone, with an instant model', value: alone.medianMs, unit: 'ms' },
    { what: `Turns at ${USERS} at once`, value: together.perSecond, unit: 'a second' },
    { what: `A turn with a ${SLOW_MODEL_MS} ms model, asked twice`, value: slow.medianMs, unit: 'ms' },
  ];
}
