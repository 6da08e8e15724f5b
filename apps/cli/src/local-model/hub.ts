import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import type { HubChoice } from './choice.js';

const SILENCE_MS = 120_000;
/** In order: the usual balance of size and quality, then the safest. */
const QUANTIZATIONS = ['Q4_K_M', 'Q8_0'];
/** An image encoder, or one part of a model that is split over several files. */
const NOT_A_WHOLE_MODEL = /mmproj|-\d{5}-of-\d{5}\./i;

export interface HubFile {
  path: string;
  size: number;
  /** `oid` is the file's SHA-256. */
  lfs?: { oid: string };
}

/** Reads from Hugging Face, or from the mirror that `HF_ENDPOINT` names, as its own clients do. */
export class Hub {
  private readonly endpoint: string;
  private readonly dispatcher = new EnvHttpProxyAgent({ headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS });

  constructor(private readonly env: NodeJS.ProcessEnv) {
    this.endpoint = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  }

  async find({ repo, wanted }: HubChoice): Promise<HubFile> {
    const files = (await (await this.get(repo, `api/models/${repo}/tree/main?recursive=true`)).json()) as HubFile[];
    const models = files.filter(({ path }) => /\.gguf$/i.test(path) && !NOT_A_WHOLE_MODEL.test(path));
    if (models.length === 0) {
      throw new Error(`${repo} has no model in a single .gguf file. Repositories that do usually end in "-GGUF".`);
    }
    const file = pick(models, wanted);
    if (file) return file;
    throw new Error(`Name one of these files as ${repo}:<file>\n${models.map(({ path }) => `  ${path}`).join('\n')}`);
  }

  /** Answers 206 with the bytes from `offset` on, or 200 with all of them. */
  open(repo: string, { path }: HubFile, offset: number): Promise<Response> {
    return this.get(repo, `${repo}/resolve/main/${encodeURI(path)}`, offset > 0 ? { range: `bytes=${offset}-` } : {});
  }

  private async get(repo: string, path: string, more: Record<string, string> = {}): Promise<Response> {
    const headers = { ...more, ...(this.env.HF_TOKEN && { authorization: `Bearer ${this.env.HF_TOKEN}` }) };
    const response = await fetch(`${this.endpoint}/${path}`, { headers, dispatcher: this.dispatcher }).catch(
      (error: Error) => {
        const advice = 'Set HF_ENDPOINT to a mirror, or download a .gguf file yourself and pass its path.';
        throw new Error(`Could not reach ${this.endpoint} (${String(error.cause ?? error)}). ${advice}`);
      },
    );
    if (response.ok) return response;
    await response.body?.cancel();
    const advice = [401, 403, 404].includes(response.status)
      ? 'Check the name. A private or gated model needs HF_TOKEN.'
      : 'Try again later.';
    throw new Error(`${this.endpoint} answered ${response.status} for ${repo}. ${advice}`);
  }
}

function pick(models: HubFile[], wanted: string | undefined): HubFile | undefined {
  const only = (files: HubFile[]): HubFile | undefined => (files.length === 1 ? files[0] : undefined);
  const named = (part: string): HubFile | undefined =>
    only(models.filter(({ path }) => path.toLowerCase().includes(part.toLowerCase())));
  if (wanted) return models.find(({ path }) => path === wanted) ?? named(wanted);
  return QUANTIZATIONS.map(named).find(Boolean) ?? only(models);
}
