import { Inject, Injectable } from '@nestjs/common';
import type { MessageContext } from '#contracts';
import { digest, type FileInfo, isDuplicateKey } from '#platform';
import { invalidRequest, Problem } from '../../http/problem.js';
import { RateLimit } from '../../limits/rate-limit.js';
import { tooManyAtOnce } from '../../limits/shares.js';
import { secondsUntilTomorrow, TokenUsage } from '../../limits/token-usage.js';
import { SETTINGS, type Settings } from '../../settings.js';
import { Chores } from '../../stores/chores.js';
import { isStoreOutage } from '../../stores/connections.js';
import type { IdempotencyKey, Run } from '../logic/run.js';
import { RunStore } from '../store/run-store.js';

const RECOUNT_MS = 1000;
/** However low `MAX_OPEN_RUNS` is set, one user leaves some of it to the others. */
const MAX_SHARE = 0.75;

/** Refuses new work, before anything is stored, where a limit has been reached. */
@Injectable()
export class Admission {
  /** The last count from MongoDB, plus the runs that this gateway has admitted since. */
  private underWay = { all: 0, byUser: new Map<string, number>() };
  /** Admitted but not stored yet, so a count in MongoDB would miss them. */
  private readonly entering = new Set<Run>();
  private counting?: Promise<void>;

  constructor(
    private readonly store: RunStore,
    private readonly rate: RateLimit,
    private readonly usage: TokenUsage,
    chores: Chores,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {
    chores.onEachGateway('count runs', RECOUNT_MS, () => this.recount());
  }

  /** Calls `store` if the run is within every limit. */
  async admit<T>(run: Run, store: () => Promise<T>): Promise<T> {
    const { userId, rounds, requests } = run;
    const kind = rounds[0]?.calls[0]?.tool?.effect === 'read' ? 'reads' : 'runs';
    try {
      await this.rate.take(userId, kind);
      return await this.enter(run, store);
    } catch (error) {
      // A repeat under the same key starts no run, so it does not count against the rate limit.
      const isRepeat = requests[0] && !isStoreOutage(error) && (await this.store.findByRequest(requests[0].key));
      if (isRepeat) await this.rate.giveBack(userId, kind);
      throw error;
    }
  }

  private async enter<T>(run: Run, store: () => Promise<T>): Promise<T> {
    const { userId, model } = run;
    const spent = model && (await this.usage.refusal(run));
    if (spent) throw new Problem(429, 'quota_exceeded', spent, { retryAfterSeconds: secondsUntilTomorrow() });

    if (this.lackOfRoom(userId)) await this.recount();
    const refusal = this.lackOfRoom(userId);
    if (refusal) throw refusal;
    this.count(userId, 1);
    this.entering.add(run);
    return store().finally(() => this.entering.delete(run));
  }

  private lackOfRoom(userId: string): Problem | null {
    const { MAX_OPEN_RUNS, OPEN_RUNS_PER_USER } = this.settings;
    if (this.underWay.all >= MAX_OPEN_RUNS)
      return new Problem(503, 'overloaded', 'Too many runs are waiting. Try again shortly.', { retryAfterSeconds: 5 });
    const share = Math.min(OPEN_RUNS_PER_USER, Math.ceil(MAX_OPEN_RUNS * MAX_SHARE));
    return (this.underWay.byUser.get(userId) ?? 0) >= share ? tooManyAtOnce(share, 'runs under way') : null;
  }

  private count(userId: string, runs: number): void {
    this.underWay.all += runs;
    this.underWay.byUser.set(userId, (this.underWay.byUser.get(userId) ?? 0) + runs);
  }

  private recount(): Promise<void> {
    const count = async (): Promise<void> => {
      const enteringBefore = [...this.entering];
      const stored = await this.store.countUnderWay();
      this.underWay = { all: 0, byUser: new Map() };
      for (const [userId, runs] of stored) this.count(userId, runs);
      for (const { userId } of new Set([...enteringBefore, ...this.entering])) this.count(userId, 1);
    };
    return (this.counting ??= count().finally(() => (this.counting = undefined)));
  }
}

const MAX_KEY_LENGTH = 255;
/** The run that holds a key may not be readable yet, or may just have been deleted, so the request is tried again. */
const MAX_TRIES = 10;

export interface Accepted {
  run: Run;
  /** False where the request was a repeat, or an answer to a run that was waiting for it. */
  isNew: boolean;
}

/** What ties a request with an `Idempotency-Key` to its run. */
export function idempotencyKeyOf(
  keySpace: string,
  clientKey: string | undefined,
  content: unknown,
): IdempotencyKey | null {
  if (clientKey === undefined) return null;
  if (!clientKey || clientKey.length > MAX_KEY_LENGTH)
    throw invalidRequest(`Idempotency-Key must have 1 to ${MAX_KEY_LENGTH} characters.`);
  return { key: digest([keySpace, clientKey]), fingerprint: digest(content) };
}

/** A repeated request is refused by the unique index on its key, or by a limit. Either way it is given its first run. */
export async function once(
  store: RunStore,
  idempotencyKey: IdempotencyKey | null,
  accept: () => Promise<Accepted>,
): Promise<Accepted> {
  for (let tries = 1; ; tries++) {
    try {
      return await accept();
    } catch (error) {
      const first = isStoreOutage(error) ? null : await firstRunOf(store, idempotencyKey);
      if (first) return { run: first, isNew: false };
      if (!isDuplicateKey(error) || tries === MAX_TRIES) throw error;
    }
  }
}

/** The run that already holds this key. It throws if the key came with a different request then. */
export async function firstRunOf(store: RunStore, given: IdempotencyKey | null): Promise<Run | null> {
  const first = given && (await store.findByRequest(given.key));
  if (!first || first.requests.some(({ key, fingerprint }) => key === given.key && fingerprint === given.fingerprint))
    return first;
  throw new Problem(422, 'idempotency_key_reused', 'This Idempotency-Key was already used for a different request.');
}

const MAX_PICTURES = 4;
/** The lowest limit among the large providers. */
const MAX_PICTURE_BYTES = 5 * 1024 * 1024;

/** The kinds that every provider with vision takes. */
const isPicture = (contentType: string): boolean => /^image\/(?:png|jpeg|webp|gif)\b/i.test(contentType);

/** A message's files as the model is told of them. */
export function attachmentsOf(files: FileInfo[]): NonNullable<MessageContext['files']> {
  requirePicturesFit(files);
  return files.map(({ id, name, contentType }) => ({ id, name, ...(isPicture(contentType) && { picture: true }) }));
}

export function requirePicturesFit(files: Pick<FileInfo, 'name' | 'size' | 'contentType'>[]): void {
  const pictures = files.filter(({ contentType }) => isPicture(contentType));
  if (pictures.length > MAX_PICTURES) {
    throw new Problem(422, 'invalid_request', `A message may have up to ${MAX_PICTURES} pictures.`);
  }
  const large = pictures.find(({ size }) => size > MAX_PICTURE_BYTES);
  if (large) {
    const detail = `The picture ${large.name} is over ${MAX_PICTURE_BYTES / 1024 ** 2} MB. Send a smaller copy.`;
    throw new Problem(422, 'invalid_request', detail);
  }
}
