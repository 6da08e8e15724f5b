import { LOOPBACK, type Program, Service } from '../servers/index.js';

export const LLAMA: Program = {
  title: 'llama.cpp',
  binary: 'llama-server',
  condaSpec: 'llama.cpp',
  advice: `Do one of these, then start again:
  - Put llama-server on PATH: "brew install llama.cpp", or a release from https://github.com/ggml-org/llama.cpp
  - Install micromamba, which Tallyline then uses: https://mamba.readthedocs.io/`,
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

export interface LlamaSpec {
  binary: string;
  modelFile: string;
  port: number;
  /** Without a key, any web page that the user opens could use the server. */
  apiKey: string;
  logFile: string;
}

export const llamaUrl = ({ port }: LlamaSpec): string => `http://${LOOPBACK}:${port}`;

export function llamaService(spec: LlamaSpec): Service {
  return new Service({
    name: LLAMA.title,
    command: spec.binary,
    args: ['--model', spec.modelFile, '--host', LOOPBACK, '--port', String(spec.port), '--jinja'],
    env: { ...DEFAULTS, ...process.env, LLAMA_API_KEY: spec.apiKey },
    logFile: spec.logFile,
    isReady: async () => (await get(spec, '/health')).ok,
    readyTimeoutMs: LOAD_TIMEOUT_MS,
  });
}

/** Where a model's chat template has no place for tools, or for past calls, the server drops them and reports no error. */
export async function takesTools(spec: LlamaSpec): Promise<boolean> {
  const props = (await (await get(spec, '/props')).json()) as { chat_template_caps?: Record<string, boolean> };
  return ['supports_tools', 'supports_tool_calls'].every((ability) => props.chat_template_caps?.[ability] ?? true);
}

function get(spec: LlamaSpec, path: string): Promise<Response> {
  const headers = { authorization: `Bearer ${spec.apiKey}` };
  return fetch(llamaUrl(spec) + path, { headers, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) });
}
