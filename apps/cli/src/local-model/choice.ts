import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** The first is the default: it writes Chinese and English, is trained to call tools, and does not think aloud. */
export const SHORT_NAMES = new Map([
  ['qwen3-4b', 'unsloth/Qwen3-4B-Instruct-2507-GGUF:Qwen3-4B-Instruct-2507-Q4_K_M.gguf'],
  ['qwen3-1.7b', 'Qwen/Qwen3-1.7B-GGUF:Qwen3-1.7B-Q8_0.gguf'],
  ['qwen3-8b', 'Qwen/Qwen3-8B-GGUF:Qwen3-8B-Q4_K_M.gguf'],
]);

const REPOSITORY = /^(?<repo>\w[\w.-]*\/\w[\w.-]*)(?::(?<wanted>.+))?$/;
const PAGE = /^https:\/\/(?:huggingface|hf)\.co\/([^/]+\/[^/?]+)(?:\/(?:blob|resolve)\/main\/([^?]+))?(?:[/?].*)?$/;

/** `wanted` is a file's name, or a part of it such as `Q8_0`. */
export interface HubChoice {
  repo: string;
  wanted?: string;
}

/** `cwd` is where the user typed the command. */
export function readChoice(choice: string | true, cwd: string): HubChoice | { path: string } {
  const [defaultName = ''] = SHORT_NAMES.keys();
  const text = choice === true ? defaultName : choice.trim();
  const page = PAGE.exec(text)?.slice(1).filter(Boolean).join(':');
  const { repo, wanted } = REPOSITORY.exec(SHORT_NAMES.get(text.toLowerCase()) ?? page ?? text)?.groups ?? {};

  if (/\.gguf$/i.test(text) && !wanted) return { path: resolve(cwd, text.replace(/^~(?=\/)/, homedir())) };
  if (repo) return { repo, wanted };
  throw new Error(
    `--local-model: "${text}" is not a .gguf file, a Hugging Face owner/repo[:file], ` +
      `or one of ${[...SHORT_NAMES.keys()].join(', ')}.`,
  );
}
