import { stat } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { frontOf, Fronts, type Sequence } from './fronts.js';

export interface Prompt {
  /** The first ones may be a system message with the `name` "shared", and then turns with the `name` "example". */
  messages: { role: 'system' | 'user' | 'assistant'; name?: string; content: string }[];
  grammar?: string;
  temperature?: number;
  maxTokens?: number;
}

export interface Outcome {
  promptTokens: number;
  /** Those of `promptTokens` that did not have to be read. */
  cachedTokens: number;
  completionTokens: number;
  isCut: boolean;
}

/** Writes one answer at a time. */
export type Engine = (prompt: Prompt, onText: (text: string) => void, signal: AbortSignal) => Promise<Outcome>;

export class PromptTooLong extends Error {}

export interface EngineOptions {
  /** The `package.json` from which node-llama-cpp resolves. */
  installedAt: string;
  frontsDir: string;
  modelPath: string;
  contextSize: number;
  threads?: number;
}

// node-llama-cpp is installed on first use, so its own types are not here. These are the parts that are used.
interface Library {
  getLlama(options: object): Promise<{
    cpuMathCores: number;
    maxThreads: number;
    createGrammar(options: { grammar: string }): Promise<unknown>;
    loadModel(options: object): Promise<{
      tokenizer: unknown;
      createContext(options: object): Promise<{ contextSize: number; getSequence(): Sequence }>;
    }>;
  }>;
  resolveChatWrapper(
    model: unknown,
    options: object,
  ): { generateContextState(options: object): { contextText: { tokenize(tokenizer: unknown): number[] } } };
  LlamaChat: new (options: object) => {
    generateResponse(history: object[], options: object): Promise<{ metadata: { stopReason: string } }>;
  };
}

/** The least that must be left of the context for an answer. */
const ANSWER_ROOM = 256;

export async function loadEngine(options: EngineOptions): Promise<Engine> {
  const { installedAt, frontsDir, modelPath, contextSize, threads } = options;
  const library = (await import(pathToFileURL(createRequire(installedAt).resolve('node-llama-cpp')).href)) as Library;
  const llama = await library.getLlama({ build: 'never', gpu: process.platform === 'darwin' && 'auto' });
  // Its default is at least four, and threads that outnumber the cores wait for each other.
  llama.maxThreads = threads ?? Math.min(llama.cpuMathCores, availableParallelism());
  const model = await llama.loadModel({ modelPath });
  const context = await model.createContext({ contextSize: { max: contextSize }, threads: llama.maxThreads });
  // On a CPU, thinking aloud takes minutes.
  const chatWrapper = library.resolveChatWrapper(model, {
    customWrapperSettings: { qwen: { thoughts: 'discourage' }, jinjaTemplate: { reasoning: false } },
  });
  const sequence = context.getSequence();
  const chat = new library.LlamaChat({ contextSequence: sequence, chatWrapper });
  const { size, mtimeMs } = await stat(modelPath);
  const fronts = new Fronts(sequence, frontsDir, JSON.stringify([installedAt, modelPath, size, mtimeMs]));
  const tokensOf = (chatHistory: object[]): number[] =>
    chatWrapper.generateContextState({ chatHistory }).contextText.tokenize(model.tokenizer);

  return async ({ messages, grammar, temperature, maxTokens = Infinity }, onText, signal) => {
    const chatHistory = historyOf(messages);
    const tokens = tokensOf(chatHistory);
    const promptTokens = tokens.length;
    // Left alone, the library would drop a part of the prompt to make room, and say nothing.
    const room = context.contextSize - promptTokens - 2;
    if (room < ANSWER_ROOM) throw new PromptTooLong(`The prompt exceeds the context size of ${context.contextSize}.`);

    // Where the front ends in tokens is where this prompt parts from one with another message after the same front.
    const front = frontOf(messages);
    const other = tokensOf(historyOf([...front, { role: 'user', content: '\u2603' }]));
    const frontLength = tokens.findIndex((token, at) => token !== other[at]);
    const cachedTokens = await fronts.prepare(tokens, front.length > 0 ? frontLength : 0);

    let completionTokens = 0;
    const { metadata } = await chat.generateResponse(chatHistory, {
      grammar: grammar && (await llama.createGrammar({ grammar })),
      temperature,
      maxTokens: Math.min(maxTokens, room),
      // An answer must repeat the user's numbers, which a penalty would bend.
      repeatPenalty: false,
      budgets: { thoughtTokens: 0 },
      signal,
      onTextChunk: onText,
      onToken: (tokens: unknown[]) => (completionTokens += tokens.length),
    });
    return { promptTokens, cachedTokens, completionTokens, isCut: metadata.stopReason === 'maxTokens' };
  };
}

const historyOf = (messages: Prompt['messages']): object[] => [
  ...messages.map(({ role, content }) =>
    role === 'assistant' ? { type: 'model', response: [content] } : { type: role, text: content },
  ),
  { type: 'model', response: [] },
];
