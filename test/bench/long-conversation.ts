import type { Stack } from '../support/index.js';
import { type Figure, median, repeatedly, scriptOneWrite, takeTurn, timed } from './measure.js';

/** The history is cut in strides of ten, so ten neighbours on each side hold every length of it. */
const NEIGHBOURS = 10;

export async function benchLongConversation(stack: Stack): Promise<Figure[]> {
  const user = await stack.signUp();
  scriptOneWrite(stack);
  const converse = async (messages: number) => {
    const { conversationId } = await takeTurn(user);
    const next = () => takeTurn(user, { conversationId });
    await repeatedly(messages - 1, 1, next);
    return next;
  };
  const [late, early] = [await converse(500 - NEIGHBOURS), await converse(50 - NEIGHBOURS)];

  // They take turns, so that both meet a process that is equally warm.
  const [earlyMs, lateMs]: [number[], number[]] = [[], []];
  for (let n = 0; n < 2 * NEIGHBOURS; n++) {
    earlyMs.push(await timed(early));
    lateMs.push(await timed(late));
  }
  return [
    { what: 'The 50th message of a conversation', value: median(earlyMs), unit: 'ms' },
    { what: 'The 500th', value: median(lateMs), unit: 'ms' },
    { what: 'The 500th against the 50th', value: median(lateMs) / median(earlyMs), unit: '×', target: { atMost: 1.5 } },
  ];
}
