import { createHash } from 'node:crypto';
import { Inquiry } from './inquiry.js';
import { Requester } from './requester.js';
import { TraitMemory, type Traits } from './traits/traits.js';
import type { Answer, Listener, ModelObserver, ModelSettings, Question, TraitStore } from './types.js';
import { providerFetch } from './wire/provider-fetch.js';
import { Provider } from './wire/provider.js';

/** Asks any OpenAI-compatible provider for the next step of a run, and hands back a clean assistant message. */
export class ModelClient {
  private readonly provider: Provider;
  private readonly memory: TraitMemory;
  private readonly endpoint: string;

  constructor(
    private readonly settings: ModelSettings,
    traits: TraitStore,
    private readonly observer: ModelObserver,
  ) {
    this.provider = new Provider(settings, providerFetch);
    this.memory = new TraitMemory(traits);
    // A digest, since a URL can hold a secret and this is stored with every assistant message.
    this.endpoint = createHash('sha256')
      .update(settings.baseUrl ?? '')
      .digest('hex')
      .slice(0, 12);
  }

  traitsOf(model: string): Promise<Traits> {
    return this.memory.recall(`${this.endpoint}:${model}`);
  }

  /** Rejects only when the listener's signal aborts. Any other failure is an answer with `error`. */
  async ask(question: Question, listener: Listener): Promise<Answer> {
    const { settings, provider, memory, observer } = this;
    const source = `${this.endpoint}:${question.model}`;
    const traits = { ...(await memory.recall(source)), ...(settings.api !== 'auto' && { api: settings.api }) };
    const requester = new Requester({ settings, provider, memory, observer, source }, question, listener, traits);
    const answer = await new Inquiry(question, requester, settings).answer();
    const picturesLeftOut = question.pictures?.length && (requester.traits.noPictures || requester.picturesRefused);
    return picturesLeftOut ? { ...answer, picturesLeftOut: true } : answer;
  }
}
