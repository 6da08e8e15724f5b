import { randomInt } from 'node:crypto';
import { waitFor } from '../../../apps/cli/src/servers/wait.js';
import { Api } from '../api.js';
import { ModelServer } from './model-server.js';
import type { ChatRequest, Responder, Script, Steps } from './script.js';

export interface ScriptHandle {
  /** The message to send: the given text, and a tag that keeps it apart from other tests' messages. */
  message: string;
  /** The requests that the script has had, oldest first. */
  requests(): Promise<ChatRequest[]>;
  /** Waits until it has had `count` of them. */
  asked(count?: number): Promise<ChatRequest[]>;
  /** Ends every `hold` of the script, now and later. */
  release(): Promise<void>;
}

// Consonants only, so that a tag never reads as an amount or a date.
const LETTERS = 'bcdfghjklmnpqrstvwxz';
const tagged = (text: string) => `${text} ~${Array.from({ length: 8 }, () => LETTERS[randomInt(20)]).join('')}`;

/** Scripts a model over HTTP, wherever it runs. */
export class RemoteModel {
  private readonly api: Api;

  constructor(readonly url: string) {
    this.api = new Api(url);
  }

  /** The value for OPENAI_BASE_URL. */
  get baseUrl(): string {
    return `${this.url}/v1`;
  }

  /** `exact` leaves the tag out, for a test of the very words. */
  async script(text: string, steps: Steps, options: Pick<Script, 'withoutTools'> & { exact?: boolean } = {}) {
    const match = options.exact ? text : tagged(text);
    const { id } = await this.api.ok('POST', '/scripts', { match, steps, withoutTools: options.withoutTools });
    return this.handle(id, match);
  }

  protected handle(id: number, message: string): ScriptHandle {
    const requests = (): Promise<ChatRequest[]> => this.api.ok('GET', `/scripts/${id}/requests`);
    return {
      message,
      requests,
      asked: (count = 1) =>
        waitFor(`request ${count} for "${message}"`, () => requests().then((all) => all.length >= count && all)),
      release: async () => void (await this.api.ok('POST', `/scripts/${id}/release`)),
    };
  }
}

/** A model in this process, which can also be scripted with functions. */
export class ScriptedModel extends RemoteModel {
  private constructor(
    url: string,
    private readonly server: ModelServer,
  ) {
    super(url);
  }

  static async start(): Promise<ScriptedModel> {
    const server = new ModelServer();
    return new ScriptedModel(`http://127.0.0.1:${await server.listen()}`, server);
  }

  get refusals(): string[] {
    return this.server.refusals;
  }

  /** Answers one message with a function. */
  on(text: string, respond: Responder): ScriptHandle {
    const match = tagged(text);
    return this.handle(this.server.register(match, respond), match);
  }

  /** Answers every request that no script matches. These are not recorded, so it suits a benchmark. */
  otherwise(respond: Responder): void {
    this.server.otherwise(respond);
  }

  close(): Promise<void> {
    return this.server.close();
  }
}
