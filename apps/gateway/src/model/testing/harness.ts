import type { ToolEntry, ToolResult } from '#contracts';
import { replyGuardOf, toolChooserOf } from '../../guardrails/index.js';
import { ModelClient } from '../model-client.js';
import type { Exchange, ModelSettings, Question, Round, TraitStore, AssistantMessage } from '../types.js';
import { type Responder, serve } from './fake-provider.js';

const tool = (name: string, effect: 'read' | 'write', parameters: object, grounding = {}): ToolEntry => ({
  name,
  description: `The ${name} tool.`,
  parameters: { type: 'object', ...parameters },
  effect,
  destructive: false,
  approval: false,
  offered: true,
  grounding,
  revision: '1',
});

export const TOOLS = [
  tool('get_stock', 'read', {
    properties: { sku: { type: 'string' }, skus: { type: 'array', items: { type: 'string' } } },
  }),
  tool(
    'place_order',
    'write',
    {
      additionalProperties: false,
      required: ['sku', 'qty'],
      properties: {
        sku: { type: 'string' },
        qty: { type: 'number', exclusiveMinimum: 0 },
        gift: { type: 'boolean' },
        note: { type: 'string' },
        day: { type: 'string', format: 'date' },
      },
    },
    { amount: 'qty' },
  ),
];

export const ORDER = { sku: 'A1', qty: 3 };
export const DONE: ToolResult = { success: true, message: 'Ordered 3 of A1.' };
export const KEY = 'sk-test-0123456789';

export const exchange = (message: string, rounds: Round[] = [], reply: string | null = null, locale = 'en') => ({
  message,
  context: { today: '2026-03-02', weekday: 'Monday', timeZone: 'UTC', locale, currency: 'USD' },
  rounds,
  reply,
});

/** An assistant message's calls, all with the same result. */
export const ran = (assistant: AssistantMessage, result: ToolResult = DONE): Round => ({
  assistant,
  outcomes: assistant.calls.map(({ name, args }) => ({
    args,
    effect: TOOLS.find((each) => each.name === name)?.effect ?? null,
    result,
  })),
});

export const ordered = (result: ToolResult = DONE) =>
  ran({ text: '', calls: [{ wireId: 'call_1', name: 'place_order', args: ORDER }] }, result);
export const looked = (result: ToolResult) =>
  ran({ text: '', calls: [{ wireId: 'call_2', name: 'get_stock', args: {} }] }, result);
export const after = (...rounds: Round[]): { current: Exchange } => ({ current: exchange('Order three A1', rounds) });

export function memoryStore(): TraitStore {
  const values = new Map<string, string>();
  return { get: async (key) => values.get(key) ?? null, set: async (key, value) => void values.set(key, value) };
}

const closers: (() => void)[] = [];
afterEach(() => closers.splice(0).forEach((close) => close()));

export function clientOf(overrides: Partial<ModelSettings>, store = memoryStore()) {
  const warnings: string[] = [];
  const outcomes: string[] = [];
  const settings: ModelSettings = {
    api: 'auto',
    toolCalling: 'auto',
    temperature: 0.5,
    maxTokens: 3000,
    thinkingTokens: 16_000,
    alwaysSummarize: false,
    idleTimeoutMs: 20_000,
    timeoutMs: 60_000,
    historyChars: 20_000,
    ...overrides,
  };
  const client = new ModelClient(settings, store, {
    warn: (fields, message) => warnings.push(`${message} ${JSON.stringify(fields)}`),
    request: (_model, outcome) => outcomes.push(outcome),
  });

  /** `deltas` is all that was ever streamed, and `shown` what is left of it after resets. */
  async function ask(question: Partial<Question> = {}, signal = new AbortController().signal, onText = () => {}) {
    const seen = { deltas: [] as string[], shown: '', resets: 0 };
    const whole = { model: 'm', mode: null, briefs: [], tools: TOOLS, mayCall: true, history: [], ...after() };
    const { tools, history, current } = { ...whole, ...question };
    const offered = new Map(tools.map((each) => [each.name, { toolset: 'shop', ...each }]));
    const answer = await client.ask(
      {
        ...whole,
        chooseTools: toolChooserOf({ ...whole, ...question }),
        guard: replyGuardOf({ tools: offered, history, current }),
        ...question,
      },
      {
        signal,
        onText: (text) => (seen.deltas.push(text), (seen.shown += text), onText()),
        onReset: () => (seen.resets++, (seen.shown = '')),
      },
    );
    const assistant = ('assistant' in answer ? answer.assistant : undefined) as AssistantMessage;
    const calls = assistant?.calls.map(({ name, args }) => [name, args]);
    return { ...answer, ...seen, assistant, calls, error: 'error' in answer ? answer.error : undefined };
  }
  return { ask, warnings, outcomes };
}

/** A client, and a provider on loopback that plays `script` to it. */
export async function connect(script: Responder[], settings: Partial<ModelSettings> = {}, store?: TraitStore) {
  const { close, ...provider } = await serve(script);
  closers.push(close);
  return { ...provider, ...clientOf({ baseUrl: provider.url, apiKey: KEY, ...settings }, store) };
}

export async function askOnce(script: Responder[], question?: Partial<Question>, settings?: Partial<ModelSettings>) {
  const { ask, ...connection } = await connect(script, settings);
  return { ...connection, ...(await ask(question)) };
}
