import { Schema } from 'mongoose';
import { isUnhandled } from '../logic/capture.js';
import { stepsAsideAt } from '../logic/conversation-order.js';
import { deadlineOf } from '../logic/end-run.js';
import {
  approversAwaited,
  type Caller,
  callsAsking,
  callsOf,
  isOpen,
  type Rules,
  type Run,
  type RunCall,
} from '../logic/run.js';

const HOUR_MS = 3600_000;
export const OPEN_INDEX = 'open';
export const LIST_INDEXES = {
  user: 'by user',
  tenant: 'by tenant',
  failedTool: 'by failed tool',
  unsuccessful: 'unsuccessful',
};
export const IS_OPEN = { open: { $exists: true } };

/** `isWithinBinding`, as a filter. */
export const inBindingOf = ({ binding }: Caller): object => (binding ? { 'binding.id': binding.id } : {});

/**
 * Arguments and results are kept as JSON text: they come from models and tools, and may hold keys that MongoDB refuses.
 * A conversation's title and time of last use are in the `head` of its first run, so starting one takes a single write.
 */
export interface RunDocument extends Omit<Run, 'id' | 'rounds' | 'given'> {
  _id: string;
  rounds: string;
  given?: string;
  head?: { title: string; activeAt: string };
  /** Present while the run is unfinished or has a job out. The sweep reads only runs that have it. */
  open?: { deadlineMs: number; stepsAsideAtMs?: number; calls?: { toolset: string; version?: string }[] };
  /** Present where a call has failed. */
  failedTools?: string[];
  /** Present while a call asks for approval, even if an earlier one is running. It lists the roles that are asked. */
  approvers?: string[];
  /** The user's id, while captured text that added nothing waits to be seen. */
  unhandledBy?: string;
  notice?: Notice;
  expiresAt?: Date;
}

/**
 * A pending call to the webhook. It is saved in the same write as the change that it reports, so no crash can lose it.
 */
export interface Notice {
  id: string;
  at: Date;
  dueAt: Date;
  tries: number;
}

interface Update {
  $set: Partial<RunDocument>;
  $unset: Record<string, true>;
}

/** It declares the fields that queries name. The others are stored as they are, so `Run` is their one definition. */
const runSchema = new Schema<RunDocument>(
  {
    _id: String,
    version: Number,
    status: String,
    userId: String,
    tenant: String,
    conversationId: String,
    seq: Number,
    updatedAt: Date,
    expiresAt: Date,
  },
  { strict: false, versionKey: false },
)
  .index({ userId: 1, 'head.activeAt': -1 })
  .index({ conversationId: 1, seq: 1 }, { unique: true, partialFilterExpression: { conversationId: { $gt: '' } } })
  .index({ conversationId: 1, status: 1 }, { name: OPEN_INDEX, partialFilterExpression: IS_OPEN })
  .index({ 'requests.key': 1 }, { unique: true, partialFilterExpression: { 'requests.key': { $exists: true } } })
  // For operators' lists. No step changes these keys in a run that goes well, so only its insert pays for them.
  .index({ userId: 1, _id: 1 }, { name: LIST_INDEXES.user })
  .index({ tenant: 1, _id: 1 }, { name: LIST_INDEXES.tenant, partialFilterExpression: { tenant: { $exists: true } } })
  .index(
    { failedTools: 1, _id: 1 },
    { name: LIST_INDEXES.failedTool, partialFilterExpression: { failedTools: { $exists: true } } },
  )
  .index(
    { status: 1, _id: 1 },
    { name: LIST_INDEXES.unsuccessful, partialFilterExpression: { status: { $in: ['failed', 'cancelled'] } } },
  )
  .index({ unhandledBy: 1, _id: 1 }, { partialFilterExpression: { unhandledBy: { $exists: true } } })
  .index({ 'notice.dueAt': 1 }, { sparse: true })
  .index({ expiresAt: 1 }, { expireAfterSeconds: 0, sparse: true });

/** Only the stores in this folder inject it. */
export const RUN_MODEL = { name: 'Run', collection: 'runs', schema: runSchema };

export function documentOf(run: Run, rules: Pick<Rules, 'callDeadlineMs'>): RunDocument {
  const { id, rounds, given, ...fields } = run;
  const texts = { rounds: JSON.stringify(rounds), given: given && JSON.stringify(given) };
  return Object.assign(fields, { _id: id }, texts, queriedFieldsOf(run, rules));
}

/**
 * The update from `read` to `saved`. It has only the fields that changed, so a long history is not sent at each step.
 */
export function updateOf(read: Run, saved: Run, rules: Pick<Rules, 'callDeadlineMs'>): Update {
  const update: Update = { $set: {}, $unset: {} };
  const write = (field: string, value: unknown): void => {
    if (value === undefined) update.$unset[field] = true;
    else (update.$set as Record<string, unknown>)[field] = value;
  };
  for (const field of new Set([...Object.keys(read), ...Object.keys(saved)] as (keyof Run)[])) {
    const value = saved[field];
    if (value !== read[field]) write(field, field === 'rounds' || field === 'given' ? JSON.stringify(value) : value);
  }
  for (const [field, value] of Object.entries(queriedFieldsOf(saved, rules))) write(field, value);
  return update;
}

/** What is worked out from a run and stored with it, so that queries can find it. */
function queriedFieldsOf(
  run: Run,
  rules: Pick<Rules, 'callDeadlineMs'>,
): Pick<RunDocument, 'approvers' | 'open' | 'failedTools' | 'unhandledBy' | 'expiresAt'> {
  return {
    approvers: callsAsking(run).length > 0 ? approversAwaited(run) : undefined,
    open: isOpen(run)
      ? { deadlineMs: deadlineOf(run, rules), stepsAsideAtMs: stepsAsideAt(run), calls: openCallsOf(run) }
      : undefined,
    failedTools: failedToolsIn(callsOf(run)),
    unhandledBy: isUnhandled(run) ? run.userId : undefined,
    expiresAt: isOpen(run) ? undefined : expiryOf(run),
  };
}

export function runOf({
  _id,
  rounds,
  given,
  head,
  open,
  approvers,
  failedTools,
  unhandledBy,
  notice,
  expiresAt,
  ...rest
}: RunDocument): Run {
  return {
    ...rest,
    id: _id,
    rounds: JSON.parse(rounds) as Run['rounds'],
    given: given ? (JSON.parse(given) as Run['given']) : undefined,
  };
}

/** These say that a person stopped the call, and nothing about its tool. */
const STOPPED = ['declined', 'approval_expired', 'cancelled'];

export function failedToolsIn(calls: Pick<RunCall, 'name' | 'tool' | 'result'>[]): string[] | undefined {
  const failed = calls.filter(
    ({ tool, result }) => tool && result?.success === false && !STOPPED.includes(result.code),
  );
  return failed.length > 0 ? [...new Set(failed.map(({ name }) => name))] : undefined;
}

const openCallsOf = (run: Run): { toolset: string; version?: string }[] =>
  callsOf(run).flatMap(({ tool, state }) =>
    tool && state !== 'done' ? [{ toolset: tool.toolset, version: tool.version }] : [],
  );

/** A conversation's runs stay until it is deleted. Others stay long enough for any retry, and plain reads only briefly. */
function expiryOf({ conversationId, model, requests, rounds, updatedAt }: Run): Date | undefined {
  if (conversationId) return undefined;
  const isPlainRead = !model && requests.length === 0 && rounds[0]?.calls[0]?.tool?.effect === 'read';
  return new Date(updatedAt.getTime() + (isPlainRead ? HOUR_MS : 30 * 24 * HOUR_MS));
}
