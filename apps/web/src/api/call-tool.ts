import type { ArgsOf, ResultOf, ToolName } from '#ledger/api';
import { api, ApiError, bodyOf, newIdempotencyKey } from './client';
import { followRun } from './follow-run';
import { withRetries } from './retry';
import type { Progress, ToolResult } from './types';

export interface CallOptions {
  /** The same key and arguments give the first call's result, also after a reload. */
  key?: string;
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Calls a tool with no model, once, however long it takes. A refusal is thrown. */
export function callTool<Name extends ToolName>(
  name: Name,
  args: ArgsOf<Name>,
  { key = newIdempotencyKey(), ...options }: CallOptions = {},
): Promise<ResultOf<Name>> {
  return withRetries(() => callOnce(name, args, { key, ...options }));
}

/** One try, for a caller that does its own retrying. */
export async function callOnce<Name extends ToolName>(
  name: Name,
  args: ArgsOf<Name>,
  { key, signal, onProgress }: CallOptions = {},
): Promise<ResultOf<Name>> {
  const header = { 'Idempotency-Key': key, Prefer: onProgress && 'respond-async' };
  const answer = await bodyOf(api.POST('/v1/tools/{name}', { params: { path: { name }, header }, body: { ...args } }));
  const result = 'success' in answer ? answer : await resultOfRun(answer.id, { signal, onProgress });
  if (!result.success) throw new ApiError(422, result);
  return result as unknown as ResultOf<Name>;
}

async function resultOfRun(id: string, { signal, onProgress }: CallOptions): Promise<ToolResult> {
  const run = await followRun(id, {
    signal,
    onEvent: ({ event, data }) => event === 'tool_progress' && onProgress?.(data),
  });
  return run.toolCalls[0]!.result!;
}
