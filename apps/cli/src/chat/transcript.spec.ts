import type { Run } from '../client/types.js';
import type { RunEvent } from './run-follower.js';
import { Transcript } from './transcript.js';

function shown(isTTY: boolean, events: RunEvent[], run: Partial<Run>) {
  const text = { out: '', aside: '' };
  const transcript = new Transcript(
    { isTTY, write: (more) => (text.out += more) },
    { write: (more) => (text.aside += more) },
  );
  events.forEach((event) => transcript.show(event));
  transcript.finish({ status: 'completed', error: null, ...run } as Run);
  return text;
}

const delta = (text: string): RunEvent => ({ type: 'reply_delta', text });
const secondThoughts: RunEvent[] = [delta('Let me see'), { type: 'reply_reset' }, delta('You spent ')];

it('shows a streamed reply once, and marks text that was withdrawn', () => {
  expect(shown(true, secondThoughts, { reply: 'You spent 35.' }).out).toBe('Let me see [withdrawn]\nYou spent 35.\n');
});

it('sends only the final reply down a pipe', () => {
  const result: RunEvent = { type: 'tool_result', result: { success: true, message: 'One entry.' } };
  expect(shown(false, [result, ...secondThoughts], { reply: 'You spent 35.' })).toEqual({
    out: 'You spent 35.\n',
    aside: '  ✓ One entry.\n',
  });
});

it('withdraws half a reply when the run fails, and gives the cause', () => {
  const error = { code: 'model_unavailable', message: 'The model is down.' };
  expect(shown(true, [delta('You sp')], { status: 'failed', reply: null, error })).toEqual({
    out: 'You sp [withdrawn]\n',
    aside: 'The model is down. (model_unavailable)\n',
  });
});

it('lets no control character reach the terminal', () => {
  expect(shown(true, [delta('a\x1b[2J')], { reply: 'a\x1b[2J\r\x9bb\n好' }).out).toBe('a[2Jb\n好\n');
});
