import fc from 'fast-check';
import { withoutReasoning } from '../reading/reasoning.js';
import { say } from '../testing/fake-provider.js';
import { askOnce, connect } from '../testing/harness.js';
import { ReplyStream } from './reply-stream.js';

test('a plain reply streams as it is written', async () => {
  expect((await askOnce([say('\n好 a<1')])).deltas).toEqual(['好', ' a', '<1']);
});

test.each([
  '<think>maybe use <tool_call> here</think>\n\n3 left',
  '[THINK]hm[/THINK]3 left',
  '<|channel|>analysis<|message|>hm<|end|><|start|>assistant<|channel|>final<|message|>3 left<|return|>',
  '3 <think>hm</think>left<|im_end|>',
])('think-in-content: %j', async (content) => {
  const { deltas, assistant } = await askOnce([say(content)]);
  expect([deltas.join(''), assistant]).toEqual(['3 left', { text: '3 left', calls: [] }]);
});

test('think-in-content with no opening tag is withdrawn once, and held back from then on', async () => {
  const { ask } = await connect([say('Let me see.</think>3 left')]);
  expect(await ask()).toMatchObject({ shown: '3 left', resets: 1 });
  expect((await ask()).deltas.join('')).toBe('3 left');
});

test('however a text is split, nothing hidden is streamed, and the listener ends with the reply', () => {
  const hidden = [
    '<think>SECRET</think>',
    '<tool_call>SECRET</tool_call>',
    '[TOOL_CALLS]SECRET',
    '{"SECRET":1}',
    '<｜DSML｜SECRET',
  ];
  const parts = fc.array(fc.constantFrom(...hidden, 'Hello', ' ', '\n', '好', '<', '[', '1'), { maxLength: 8 });
  const property = fc.property(parts, fc.infiniteStream(fc.integer({ min: 1, max: 9 })), (pieces, sizes) => {
    let shown = '';
    const stream = new ReplyStream({
      signal: new AbortController().signal,
      onText: (text) => (shown += text),
      onReset: () => (shown = ''),
    });
    const push = stream.open({ plan: false, startsInReasoning: false, toolNames: [] });
    const content = pieces.join('');
    for (let at = 0; at < content.length;) push(content.slice(at, (at += sizes.next().value)));
    expect(shown).not.toMatch(/SECRET|think|tool|DSML/i);

    const { text } = withoutReasoning(content);
    stream.settle(text);
    expect(shown).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
