import OpenAI from 'openai';
import type { Turn } from '../../../apps/cli/src/eval/cases.js';
import { expectsAllWrites, judge, type Judgement, type MadeCall } from '../../../apps/cli/src/eval/judge.js';
import { type BfclTool, INSTRUCTIONS, RESULT } from './data.js';

const MAX_ROUNDS = 8;

/** The loop of OpenAI's guide, with native tool calls. It is judged, and stopped at a wrong write, as an eval is. */
export async function plainLoop(turn: Turn, tools: BfclTool[]): Promise<Judgement> {
  const client = new OpenAI({ apiKey: process.env.OPENAI_API_KEY ?? 'none', maxRetries: 0 });
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: 'system', content: INSTRUCTIONS },
    { role: 'user', content: turn.message },
  ];
  const calls: MadeCall[] = [];
  for (let round = 0; round < MAX_ROUNDS && expectsAllWrites(turn, calls); round++) {
    const { choices } = await client.chat.completions.create({
      model: process.env.OPENAI_MODEL!,
      messages,
      tools: tools.map(({ name, description, input }) => ({
        type: 'function',
        function: { name, description, parameters: input },
      })),
      temperature: 0,
      max_tokens: Number(process.env.MAX_TOKENS) || undefined,
    });
    const { message } = choices[0]!;
    const asked = message.tool_calls?.filter((call) => call.type === 'function') ?? [];
    if (asked.length === 0) break;
    messages.push(message);
    for (const { id, function: call } of asked) {
      const tool = tools.find(({ name }) => name === call.name);
      const result = tool ? RESULT : { success: false, message: 'There is no such tool.' };
      const isWrite = tool?.effect === 'write';
      calls.push({ tool: call.name, args: JSON.parse(call.arguments), result, isWrite, asked: false });
      messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
    }
  }
  return judge(turn, calls);
}
