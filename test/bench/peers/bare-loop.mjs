// The least that answers a message. It stores no run, so a crash loses the turn and a retry writes twice.
import OpenAI from 'openai';
import { z } from 'zod';
import { host } from './host.mjs';
import { recordEntry } from './mongo.mjs';

const { name, description, input, run } = recordEntry;
const tools = [{ type: 'function', function: { name, description, parameters: z.toJSONSchema(input) } }];
const { completions } = new OpenAI().chat;

host(async (content) => {
  const messages = [{ role: 'user', content }];
  const results = [];
  for (;;) {
    const [{ message }] = (await completions.create({ model: process.env.OPENAI_MODEL, messages, tools })).choices;
    if (!message.tool_calls?.length) return { reply: message.content, results };
    messages.push(message);
    for (const { id, function: called } of message.tool_calls) {
      results.push(await run(input.parse(JSON.parse(called.arguments))));
      messages.push({ role: 'tool', tool_call_id: id, content: results.at(-1) });
    }
  }
});
