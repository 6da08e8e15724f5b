import { client } from '../testing/chat.js';

const tools = [{ type: 'function' as const, function: { name: 'create_item' } }];
const request = (content: string) => ({ model: 'phrasebook', messages: [{ role: 'user' as const, content }], tools });

test('a streamed answer holds the same calls as a whole one', async () => {
  const whole = await client.chat.completions.create(request('午饭35，打车20'));
  const streamed = await client.chat.completions.stream(request('午饭35，打车20')).finalChatCompletion();
  for (const { choices } of [whole, streamed]) {
    expect(choices[0]).toMatchObject({
      finish_reason: 'tool_calls',
      message: {
        tool_calls: ['"amount":35', '"amount":20'].map((text) => ({
          function: { arguments: expect.stringContaining(text) },
        })),
      },
    });
  }
});

test('it calls no tool that is not on offer', async () => {
  const { choices } = await client.chat.completions.create({ ...request('lunch 12'), tool_choice: 'none' });
  expect(choices[0]!.message).toEqual({ role: 'assistant', content: expect.stringContaining('ledger is unchanged') });
});

test('a bad request is refused as a provider would refuse it', async () => {
  await expect(client.chat.completions.create({ model: 'phrasebook', messages: [] })).rejects.toMatchObject({
    status: 400,
  });
});
