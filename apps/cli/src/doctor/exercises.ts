import type { GatewayClient } from '../client/gateway-client.js';
import type { Tool } from '../client/types.js';
import { waitFor } from '../servers/wait.js';

/** A write and a read that the model is asked to make. */
export interface Exercise {
  /** The name of the check that the tools answer. */
  title: string;
  /** Says that the tools answer, or throws why not. */
  reach(): Promise<string>;
  writeMessage: string;
  readMessage: string;
  /** The values that have been written. */
  written(): Promise<string[]>;
  /** What the one written value, and the reply to `readMessage`, must match. */
  expected: RegExp;
}

export const MESSAGES = {
  greeting: 'Hello! In two sentences, what can you do for me?',
  cancelled: 'Write me a long story about a lighthouse.',
  entry: 'I spent 12.50 on lunch today',
  question: 'How much have I spent this month?',
  note: 'Save a test note with the text: marigold',
  noteQuestion: 'What does my saved test note say?',
};

const ANNOUNCE_MS = 10_000;

export const toolsOf = async (user: GatewayClient): Promise<Tool[]> =>
  (await user.request<{ tools: Tool[] }>('GET', '/v1/tools')).tools;

export function ledgerExercise(user: GatewayClient): Exercise {
  const written = async (): Promise<string[]> => {
    const page = await user.request<{ items?: { amount: number }[] }>('POST', '/v1/tools/list_items', {});
    if (!page.items) throw new Error('no executor answers. Is one running, on the same stores and NAMESPACE?');
    return page.items.map(({ amount }) => String(amount));
  };
  return {
    title: 'Ledger',
    async reach() {
      await written();
      return `an executor answers, and ${(await toolsOf(user)).length} tools are announced`;
    },
    writeMessage: MESSAGES.entry,
    readMessage: MESSAGES.question,
    written,
    expected: /\b12\.50?\b/,
  };
}

/** `serve` starts the doctor's own tools, and gives a way to see what they have saved. */
export function notesExercise(user: GatewayClient, serve: () => Promise<{ notes(): string[] }>): Exercise {
  let tools: { notes(): string[] };
  return {
    title: 'Tools',
    async reach() {
      tools = await serve();
      await waitFor('the tools', async () => (await toolsOf(user)).length, ANNOUNCE_MS).catch(() => {
        throw new Error("the gateway does not see the doctor's tools. Has it the same stores and NAMESPACE?");
      });
      return "the doctor's own two tools are on offer";
    },
    writeMessage: MESSAGES.note,
    readMessage: MESSAGES.noteQuestion,
    written: async () => tools.notes(),
    expected: /marigold/i,
  };
}
