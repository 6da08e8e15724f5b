import { type CallJob, type Failure, inLanguage, type Success } from '#contracts';
import { digest } from '#platform';
import { type Call, type Outcome, type Proposal, ToolError } from '../declare/call.js';
import type { DeclaredTool } from '../declare/collect-tools.js';

const MAX_RESULT_BYTES = 1_000_000;

// Why `call.signal` aborts. They are not `ToolError`s, which mean "not done": `fetch` may reject with them mid-request.
export class ToolTimeout extends Error {}
export class CallCancelled extends Error {}

/** One delivery of a call, with its arguments checked and its timeout running. */
export interface Invocation {
  tool: DeclaredTool;
  args: object;
  call: Call;
  job: CallJob;
}

/** Stops waiting when the call's signal fires. A write's transaction then ends, so nothing later can land. */
export async function inTime<T>({ signal }: Pick<Call, 'signal'>, work: Promise<T> | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    void Promise.resolve(work as T)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
    signal.throwIfAborted();
    signal.addEventListener('abort', abort);
  });
}

export const previewHashOf = (proposal: Proposal | null): string => digest(proposal);

/** Refuses a call that lacks its approval, or whose preview has changed since it was approved. */
export async function requireConsent({ tool, args, call, job }: Invocation): Promise<void> {
  const { approver } = tool.entry;
  // The gateway's catalogue may be from before the tool had an approver.
  if (approver && !call.approvedBy) {
    const words = [
      `需要 ${approver} 批准，所以没有执行。`,
      `It needs approval by "${approver}", so it was not done.`,
    ] as const;
    throw new ToolError('forbidden', inLanguage(call.locale, ...words));
  }
  if (!tool.preview || (call.caller === 'direct' && !approver)) return;
  if (previewHashOf(await inTime(call, tool.preview(args, call))) === (job.seal ?? previewHashOf(null))) return;
  throw new ToolError(
    'changed_since_approval',
    inLanguage(
      call.locale,
      '等待确认期间数据有变化，所以没有执行。',
      'The data changed after this was shown, so it was not done.',
    ),
  );
}

export async function stage({ tool, args, call }: Invocation): Promise<void> {
  call.staged = await inTime(call, tool.stage?.(args, call));
}

export function requireInTime({ deadline, context }: CallJob): void {
  if (Date.now() <= deadline) return;
  const message = inLanguage(context.locale, '等待太久，没有执行。', 'It waited too long, and was not done.');
  throw new ToolError('timed_out', message);
}

/** A result that is too large refuses the call, unless the call is `irreversible`. Then the result is shortened. */
export function successOf(outcome: Outcome, { irreversible = false } = {}): Success {
  if (typeof outcome?.message !== 'string') throw new TypeError('A tool must return an object with a "message".');
  if (Buffer.byteLength(JSON.stringify(outcome)) <= MAX_RESULT_BYTES) return { success: true, ...outcome };
  if (irreversible) return { success: true, message: outcome.message.slice(0, 1000), shortened: true };
  throw new ToolError('result_too_large', `The result is over ${MAX_RESULT_BYTES} bytes. Ask for less at a time.`);
}

/** Turns a `ToolError` into a result, and rethrows any other error. */
export function refusalIn(error: unknown): Failure {
  if (error instanceof ToolError) return { success: false, code: error.code, message: error.message, ...error.details };
  throw error;
}
