import type { EventLog, LoggedEvent } from '#platform';
import { cancel } from '../logic/end-run.js';
import { withNewFencingToken } from '../logic/run.js';
import { answered, calling, DONE, PREVIEW, returning, saying, started } from '../testing/runs.js';
import { eventsBetween } from '../views/events-between.js';
import { EventFilter, isAfter } from './run-follower.js';
import { ReplyWriter } from './reply-writer.js';

const delta = (text: string, fencingToken: number): LoggedEvent => ({
  name: 'reply_delta',
  data: { text },
  fencingToken,
});

/** What a client is sent: each event's name, or a delta's text. */
function sent(...log: LoggedEvent[]) {
  const filter = new EventFilter();
  return log.filter((event) => filter.admits(event)).map(({ name, data }: any) => data.text ?? name);
}

describe('the events of a change', () => {
  const start = started();
  const out = answered(start, calling('add'));
  const back = returning(out, DONE);
  const end = answered(back, saying('All done.'));

  test('tell the run from its creation to its end', () => {
    const log = [
      eventsBetween(null, start),
      eventsBetween(start, out),
      eventsBetween(out, back),
      eventsBetween(back, end),
    ];
    expect(sent(...log.flat())).toEqual(['run_created', 'tool_call', 'tool_result', 'All done.', 'run']);
    expect(sent(...eventsBetween(null, end))).toEqual(sent(...log.flat()));
  });

  test('add only the rest of a reply that was streamed', () => {
    expect(sent(delta('All', end.fencingToken), ...eventsBetween(back, end, 'All'))).toEqual(['All', ' done.', 'run']);
  });

  test('withdraw streamed text that is not the reply', () => {
    expect(sent(delta('Hm', end.fencingToken), ...eventsBetween(back, end, 'Hm'))).toEqual([
      'Hm',
      'reply_reset',
      'All done.',
      'run',
    ]);
    expect(sent(delta('Hm', start.fencingToken), ...eventsBetween(start, out, 'Hm'))).toEqual([
      'Hm',
      'reply_reset',
      'tool_call',
    ]);
  });

  test('ask for approval', () => {
    const previewing = answered(start, calling('remove'));
    expect(sent(...eventsBetween(previewing, returning(previewing, PREVIEW)))).toEqual(['approval_required', 'run']);
  });

  test('give a write that was in doubt its true result afterwards', () => {
    const inDoubt = cancel(out);
    const log = [...eventsBetween(out, inDoubt), ...eventsBetween(inDoubt, returning(inDoubt, DONE))];
    const results = log.filter(({ name }) => name === 'tool_result').map(({ data }: any) => data.result);
    expect(results).toMatchObject([{ code: 'outcome_unknown' }, DONE]);
  });

  test('are not repeated when a step is replaced, and its text is dropped even if it goes on writing', () => {
    const next = withNewFencingToken(back);
    const log = [
      ...eventsBetween(null, back),
      delta('old', back.fencingToken),
      ...eventsBetween(null, next),
      delta('older', back.fencingToken),
      delta('new', next.fencingToken),
    ];
    expect(sent(...log)).toEqual(['run_created', 'tool_call', 'tool_result', 'old', 'reply_reset', 'new']);
  });
});

test('event ids are ordered as numbers', () => {
  expect([isAfter('5-10', '5-9'), isAfter('10-0', '9-9'), isAfter('5-1', '5-1'), isAfter('5-0', '5')]).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

describe('a streamed reply', () => {
  beforeEach(() => void jest.useFakeTimers());
  afterEach(() => void jest.useRealTimers());

  function streaming() {
    const log: LoggedEvent[] = [];
    const events = { append: async (_id: string, more: LoggedEvent[]) => void log.push(...more) } as EventLog;
    return { log, reply: new ReplyWriter(events, { id: 'run', fencingToken: 1 }) };
  }

  test('gathers tokens, and leaves what it has not sent to the stored reply', async () => {
    const { log, reply } = streaming();
    for (const token of ['a', 'b']) reply.add(token);
    await jest.runAllTimersAsync();
    reply.add('c');
    expect(reply.close()).toBe('ab');
    await jest.runAllTimersAsync();
    expect(log).toEqual([delta('ab', 1)]);
  });

  test('sends no reset for text that it had not sent yet', async () => {
    const { log, reply } = streaming();
    reply.add('taken back');
    reply.reset();
    reply.add('a');
    await jest.runAllTimersAsync();
    expect(log).toEqual([delta('a', 1)]);
  });
});
