import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import which from 'which';
import { cacheDir, installPackages, LOOPBACK, type Progress, Service, type ServiceSpec } from '../servers/index.js';

const NODE_LLAMA_VERSION = '3.22.3';
/** Its makers' builds of llama.cpp. Those for x64 hold code for each generation of CPU, and pick one as they load. */
const BUILDS: Record<string, string> = {
  'linux x64': 'linux-x64',
  'linux arm64': 'linux-arm64',
  'darwin x64': 'mac-x64',
  'darwin arm64': 'mac-arm64-metal',
};

/** llama.cpp's own variables, which the user's environment overrides. */
const DEFAULTS = {
  // Left alone, it takes all the context that the model was trained for, which can need tens of gigabytes.
  LLAMA_ARG_CTX_SIZE: '16384',
  // One slot keeps the shared front of the prompt in its cache.
  LLAMA_ARG_N_PARALLEL: '1',
  LLAMA_ARG_CACHE_RAM: '1024',
  // On a CPU, thinking aloud takes minutes.
  LLAMA_ARG_REASONING: 'off',
};
const LOAD_TIMEOUT_MS = 10 * 60_000;
const ANSWER_TIMEOUT_MS = 10_000;

export type LlamaProgram = Pick<ServiceSpec, 'command' | 'args' | 'env'>;

export interface LlamaSpec {
  program: LlamaProgram;
  modelFile: string;
  port: number;
  /** Without a key, any web page that the user opens could use the server. */
  apiKey: string;
  logFile: string;
}

/** A llama-server on PATH, which may be built for the user's GPU, or else our own server on llama.cpp from npm. */
export async function findLlama(progress: Progress): Promise<LlamaProgram> {
  const command = await which('llama-server', { nothrow: true });
  if (command) return { command, args: ['--jinja'] };

  const advice = 'Put llama-server on PATH: https://github.com/ggml-org/llama.cpp';
  const build = BUILDS[`${process.platform} ${process.arch}`];
  if (!build) throw new Error(`There is no ready build of llama.cpp for this machine. ${advice}`);
  const INSTALLED_AT = await installPackages(
    [`node-llama-cpp@${NODE_LLAMA_VERSION}`, `@node-llama-cpp/${build}@${NODE_LLAMA_VERSION}`],
    () => progress('Installing llama.cpp from npm (first start only)'),
  ).catch((error: Error) => {
    throw new Error(`Could not install llama.cpp. ${error.message}\nTry again, or: ${advice}`);
  });
  const root = dirname(createRequire(import.meta.url).resolve('tallyline/package.json'));
  const main = join(root, 'dist/apps/cli/src/local-model/server/main.js');
  return { command: process.execPath, args: [main], env: { INSTALLED_AT, FRONTS_DIR: cacheDir('prompts') } };
}

export const llamaUrl = ({ port }: LlamaSpec): string => `http://${LOOPBACK}:${port}`;

export function llamaService(spec: LlamaSpec): Service {
  const { program, modelFile, port, apiKey, logFile } = spec;
  const where = { LLAMA_ARG_MODEL: modelFile, LLAMA_ARG_HOST: LOOPBACK, LLAMA_ARG_PORT: String(port) };
  const headers = { authorization: `Bearer ${apiKey}` };
  return new Service({
    ...program,
    name: 'llama.cpp',
    env: { ...DEFAULTS, ...process.env, ...program.env, ...where, LLAMA_API_KEY: apiKey },
    logFile,
    isReady: async () =>
      (await fetch(`${llamaUrl(spec)}/health`, { headers, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) })).ok,
    readyTimeoutMs: LOAD_TIMEOUT_MS,
  });
}
