import { answered, calling, codesOf, later, PREVIEW, queued, returning, RULES, started } from '../testing/runs.js';
import { answers, makeWay, writtenAt } from './conversation-order.js';
import { callsAskingUser, type Run } from './run.js';

const at = (seconds: number) => new Date(RULES.nowMs + seconds * 1000);
/** In seconds from the question: `sent` by the device's clock, and `arrived` by the server's. */
const timing = (sent: number, arrived: number) => ({ sentAt: at(sent).toISOString(), createdAt: at(arrived) });
const askingSent = (sent: number): Run => ({
  ...returning(answered(started(), calling('remove')), PREVIEW),
  ...timing(sent, -2),
});

test.each([
  ['a right clock', -2, 5, 5.1, true],
  ['a clock that is 20 s slow', -22, -15, 5.1, true],
  ['a clock that is 20 s fast', 18, 20.5, 0.5, true],
  ['a first message that had waited', -600, 5, 5, true],
  ['a first message that had waited, on a fast clock', -600, 25, 5, true],
  ['a pinned day', -900_000, -900_000, 5, true],
  ['both queued', -600, -590, 0.1, false],
  ['both queued for a moment', -10, -5, 0.1, false],
  ['both queued, and delivered as far apart as they were written', -600, -597, 1, false],
  ['both queued, on a fast clock', 10, 15, 0.1, false],
  ['one written while the model was thinking', -2, -1, 3, false],
  ['one written while the model was thinking, on a slow clock', -22, -21, -1, false],
  ['one that arrived before the question, whatever it says', -2, 3600, -1, false],
])('with %s, a yes answers or not', (_name, firstSent, sent, arrived, expected) => {
  expect(answers(timing(sent, arrived), askingSent(firstSent), [])).toBe(expected);
});

test('the questions that a client had shown count for more than any clock', () => {
  const asking = askingSent(-2);
  const seenApprovals = callsAskingUser(asking).map(({ id }) => id);
  expect(answers({ ...timing(-3600, 5), seenApprovals }, asking, [])).toBe(true);
  expect(answers({ ...timing(60, 60), seenApprovals: [] }, asking, [])).toBe(false);
});

describe('a question that an earlier message has gone ahead of', () => {
  const asking = askingSent(-600);
  const earlier: Run = { ...queued(), ...timing(-590, 1), status: 'completed', reply: 'Done.' };
  const passed = makeWay(asking, later(1000), writtenAt(earlier, asking));
  const yes = timing(30, 30);

  test('stays open, and takes the next yes', () => {
    expect([passed.status, passed.aside, codesOf(passed)]).toEqual(['awaiting_approval', true, [undefined]]);
    expect(answers(yes, passed, [earlier])).toBe(true);
  });

  test('takes no yes that may be meant for something else', () => {
    expect(answers(yes, passed, [{ ...earlier, reply: 'Shall I go on?' }])).toBe(false);
    expect(answers(yes, passed, [{ ...earlier, rounds: asking.rounds }])).toBe(false);
    expect(answers(yes, passed, [earlier, { ...earlier, ...timing(20, 20) }])).toBe(false);
    expect(answers(yes, { ...asking, aside: true }, [earlier])).toBe(false);
  });
});
