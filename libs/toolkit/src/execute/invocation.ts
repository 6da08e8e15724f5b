import { type CallJob, inLanguage } from '#contracts';
import { digest } from '#platform';
import { type Call, type Proposal, ToolError } from '../declare/call.js';
import type { DeclaredTool } from '../declare/collect-tools.js';

// Reasons for aborting `call.signal`. `fetch` may throw one mid-request, so none is a `ToolError`, which means "not done".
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

/** A chosen approver is part of the hash, so that an approval by one role cannot stand for another's. */
function previewHashOf(proposal: Proposal | null, chosenRole?: string): string {
  const { details: _details, ...sealed } = proposal ?? {};
  const shown = proposal && sealed;
  return digest(chosenRole ? [shown, chosenRole] : shown);
}

interface Consent {
  /** The role that must approve the call, where the user's own yes is not enough. */
  approver?: string;
  /** Whether anyone is shown the preview. Nobody is for a direct call that has no approver. */
  isShown: boolean;
  proposal: Proposal | null;
  hash: string;
}

export async function consentFor({ tool, args, call }: Invocation): Promise<Consent> {
  const chosen = await inTime(call, tool.chooseApprover?.(args, call));
  const approver = chosen ?? tool.entry.approver;
  const isShown = call.caller === 'model' || approver !== undefined;
  const proposal = (isShown && (await inTime(call, tool.preview?.(args, call)))) || null;
  return { approver, isShown, proposal, hash: previewHashOf(proposal, chosen) };
}

/** Refuses a call that lacks its approval, or whose declaration or preview has changed since it was approved. */
export async function requireConsent(invocation: Invocation): Promise<void> {
  const { tool, call, job } = invocation;
  // The gateway asks again before it sends such a call, but the job may have been queued before the deploy.
  if (job.approved && job.revision !== tool.entry.revision) {
    const words = [
      '工具在批准之后有了变化，所以没有执行。',
      'The tool changed after this was approved, so it was not done.',
    ] as const;
    throw new ToolError('changed_since_approval', inLanguage(call.locale, ...words));
  }
  if (!tool.entry.approval) return;
  const { approver, isShown, hash } = await consentFor(invocation);
  // The gateway's catalogue may be out of date, or the function may now choose an approver where it chose none.
  if (approver && !call.approvedBy) {
    const words = [
      `需要 ${approver} 批准，所以没有执行。`,
      `It needs approval by "${approver}", so it was not done.`,
    ] as const;
    throw new ToolError('forbidden', inLanguage(call.locale, ...words));
  }
  if (!isShown || hash === (job.seal ?? previewHashOf(null))) return;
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
