import { setTimeout as sleep } from 'node:timers/promises';
import { isRecord } from '#contracts';
import { parseJson } from '../reading/json.js';
import type { Api, TraitStore } from '../types.js';

/** How one model at one endpoint differs from OpenAI's. All of it is learned from the model's own answers. */
export interface Traits {
  /** Unset means chat completions. `chat` means that the Responses API is not to be tried. */
  api?: Api;
  /** It refuses `tools`, so it gets the JSON plan. */
  noTools?: boolean;
  noStreaming?: boolean;
  noPictures?: boolean;
  noSystemRole?: boolean;
  /** Optional fields of the request, or of a replayed assistant message, that it refuses. */
  omit?: string[];
  /** It wants `max_completion_tokens` for `max_tokens`. */
  newTokenLimit?: boolean;
  /** It has spent its token limit on thinking, so it gets a higher one. False where that does not fit. */
  thinksLong?: boolean;
  /** In chat completions, it takes tools only with `reasoning_effort: "none"`. */
  reasoningOff?: boolean;
  /** It wants "" for null beside tool calls. */
  blankContent?: boolean;
  nineCharIds?: boolean;
  /** It wants reasoning, or a signature, on every assistant message with calls, even on another model's. */
  needsReasoning?: boolean;
  needsSignature?: boolean;
  /** It refuses tool messages in a request without `tools`. */
  flatWithoutTools?: boolean;
  plainSchemas?: boolean;
  nullableOptionals?: boolean;
  /** Its text begins inside reasoning: only the closing tag is sent. */
  startsInReasoning?: boolean;
}

/** Traits expire, because providers change. Learning one again costs a single refused request. */
const TTL_SECONDS = 3600;
const REFRESH_MS = 30_000;
/** Learning again costs one request, which is less than waiting for a store that is down. */
const FIRST_READ_MS = 250;

interface Known {
  traits: Traits;
  expiresAt: number;
}

/** Keeps traits in memory and shares them through a store, which may be slow, down or emptied. */
export class TraitMemory {
  private readonly known = new Map<string, Known>();
  private readonly reads = new Map<string, { at: number; first: Promise<void> }>();

  constructor(private readonly store: TraitStore) {}

  async recall(key: string): Promise<Traits> {
    let read = this.reads.get(key);
    if (!read || Date.now() - read.at > REFRESH_MS) {
      const loading = this.load(key);
      const first = read?.first ?? Promise.race([loading, sleep(FIRST_READ_MS, undefined, { ref: false })]);
      this.reads.set(key, (read = { at: Date.now(), first }));
    }
    await read.first;
    return this.current(key);
  }

  remember(key: string, learned: Traits): void {
    const known = { traits: { ...this.current(key), ...learned }, expiresAt: Date.now() + TTL_SECONDS * 1000 };
    this.known.set(key, known);
    // Where this fails, the other gateways learn for themselves.
    this.store.set(key, JSON.stringify(known), TTL_SECONDS).catch(() => undefined);
  }

  private current(key: string): Traits {
    const known = this.known.get(key);
    return known && known.expiresAt > Date.now() ? known.traits : {};
  }

  private async load(key: string): Promise<void> {
    const shared = parseJson((await this.store.get(key).catch(() => null)) ?? '');
    if (!isRecord(shared) || !isRecord(shared.traits) || typeof shared.expiresAt !== 'number') return;
    if (shared.expiresAt <= (this.known.get(key)?.expiresAt ?? 0)) return;
    this.known.set(key, { traits: shared.traits, expiresAt: shared.expiresAt });
  }
}
