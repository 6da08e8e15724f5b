import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { cacheDir, freePort, type Progress, type Service } from '../servers/index.js';
import { readChoice } from './choice.js';
import { downloadModel } from './download.js';
import { Hub } from './hub.js';
import { findLlama, llamaService, llamaUrl } from './llama-server.js';

/** The gateway's settings for a local model, where the user has chosen none. */
const DEFAULTS = {
  // A CPU can take minutes to read the first prompt, and is silent meanwhile.
  MODEL_IDLE_SECONDS: '600',
  MODEL_TIMEOUT_SECONDS: '900',
  // A small model does best when it only chooses and fills, and writing a reply would double the wait.
  TOOL_CALLING: 'choose',
  REPLY_FROM_RESULTS: 'true',
  // Rules that read a message whole are both quicker and surer than a small model.
  STAND_IN_FIRST: 'true',
  // The model is served without the part that sees.
  OCR: 'always',
};

export interface LocalModelOptions {
  /** A short name, a Hugging Face `owner/repo[:file]`, a .gguf file, or true for the default. */
  choice: string | true;
  /** The server's log goes here. Models go to the user's cache, which all their clones share. */
  dataDir: string;
  report: Progress;
  /** Starts the server, for a caller that supervises it. */
  start?: (service: Service) => Promise<unknown>;
}

export interface LocalModel {
  /** The gateway's settings for this model. */
  env: Record<string, string>;
  stop(): Promise<void>;
}

/** Serves an open model on loopback, after getting it and llama.cpp where they are missing. */
export async function startLocalModel(options: LocalModelOptions): Promise<LocalModel> {
  const { dataDir, report, start = (service) => service.start() } = options;
  // npm runs scripts in the project's root, and says here where the user was.
  const choice = readChoice(options.choice, process.env.INIT_CWD ?? process.cwd());
  if ('path' in choice && !existsSync(choice.path)) throw new Error(`--local-model: there is no file ${choice.path}.`);

  const program = await findLlama(report);
  const modelFile =
    'path' in choice ? choice.path : await downloadModel(new Hub(process.env), choice, cacheDir('models'), report);
  // OPENAI_MODEL is a comma-separated list.
  const name = basename('path' in choice ? choice.path : choice.repo)
    .replace(/[.-]gguf$/i, '')
    .replaceAll(',', '-');
  const apiKey = randomBytes(24).toString('hex');
  const spec = { program, modelFile, apiKey, port: await freePort(), logFile: join(dataDir, 'logs', 'llama.log') };

  report(`Loading ${name}`);
  const service = llamaService(spec);
  await start(service);
  const unset = Object.entries(DEFAULTS).filter(
    ([setting]) => !process.env[setting] || process.env[setting] === 'auto',
  );
  return {
    env: {
      ...Object.fromEntries(unset),
      OPENAI_BASE_URL: `${llamaUrl(spec)}/v1`,
      OPENAI_API_KEY: apiKey,
      OPENAI_MODEL: name,
      MODEL_API: 'chat',
    },
    stop: () => service.stop(),
  };
}
