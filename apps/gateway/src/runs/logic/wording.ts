import { type Failure, failure, type FailureCode, inLanguage, isAdvice } from '#contracts';
import { callsAsking, callsAskingUser, callsOf, type Run, type RunCall } from './run.js';

const NOT_DONE = {
  cancelled: ['已取消，没有执行。', 'Cancelled, and not done.'],
  declined: ['已拒绝，没有执行。', 'Declined, and not done.'],
  approval_expired: ['确认已过期，没有执行。', 'The request for approval expired, so it was not done.'],
  forbidden: ['这个密钥只能读取，没有执行。', 'This key may only read, so it was not done.'],
  timed_out: ['等待太久，没有执行。', 'It waited too long, and was not done.'],
  tool_failed: ['工具出错了，没有完成。', 'The tool failed, and it was not done.'],
  outcome_unknown: [
    '还不能确定是否已执行，请先查看再重发。',
    'It is not yet known whether this was done. Check before you send it again.',
  ],
} as const satisfies Partial<Record<FailureCode, readonly [string, string]>>;

export type Reason = keyof typeof NOT_DONE;

export function notDone({ context }: Run, reason: Reason): Failure {
  const [chinese, english] = NOT_DONE[reason];
  return failure(reason, inLanguage(context.locale, chinese, english));
}

/** The client may have run the call all the same, so this does not say that it was not done. */
export const noClientResult = ({ context }: Run): Failure =>
  failure('no_client_result', inLanguage(context.locale, '应用没有返回结果。', 'The app sent no result.'));

export function declined(run: Run, given?: string): Failure {
  const result = notDone(run, 'declined');
  const reason = given?.trim();
  if (!reason) return result;
  return {
    ...result,
    message: result.message + inLanguage(run.context.locale, '原因：', ' Reason: ') + reason,
    reason,
  };
}

/** A reply made from the results alone, which says what was and was not done. */
export function accountOf(run: Run): string {
  const say = (chinese: string, english: string): string => inLanguage(run.context.locale, chinese, english);
  const calls = callsOf(run).filter(
    ({ tool, result }) => result && !result.repeated && !isAdvice({ effect: tool?.effect ?? null, result }),
  );
  const lines = calls.map(({ name, approval, result }) =>
    result!.success ? result!.message : `${approval?.description ?? name} — ${result!.message}`,
  );
  if (run.status === 'cancelled') lines.unshift(say('已停止。', 'Stopped.'));
  if (run.status === 'failed') lines.unshift(say('这条消息没能处理。', 'This message could not be handled.'));
  if (!mayHaveWritten(run) && (run.status !== 'completed' || !calls.some(({ result }) => result!.success))) {
    lines.push(say('没有做任何更改。', 'Nothing was changed.'));
  }
  if (isDegraded(run))
    lines.push(
      say(
        '（处理中途中断，消息里的其他事项没有执行。）',
        '(It ended early. Anything else in the message was not done.)',
      ),
    );
  return lines.join('\n');
}

export const mayHaveWritten = (run: Run): boolean =>
  callsOf(run).some(
    ({ tool, result }) => tool?.effect === 'write' && (result?.success || result?.code === 'outcome_unknown'),
  );

/** It completed, but was cut short, and not by the user's choice. */
export const isDegraded = ({ status, cutShort }: Run): boolean =>
  status === 'completed' &&
  cutShort !== undefined &&
  cutShort.code !== 'declined' &&
  cutShort.code !== 'approval_expired';

/** A call in words, for a toolset that offers none of its own. */
export function bareWording({ name, args }: RunCall): string {
  const fields = Object.entries(args ?? {}).map(([field, value]) => `${field} ${JSON.stringify(value)}`);
  return fields.length > 0 ? `${name}: ${fields.join(', ')}` : name;
}

/** Says which calls wait for an approver. Empty where none does. */
export function approverNoticeOf(run: Run): string {
  const lines = callsAsking(run).flatMap(({ tool, approval }) =>
    tool!.approver
      ? [
          approval!.description,
          inLanguage(
            run.context.locale,
            `还没有执行，正在等待 ${tool!.approver} 批准。`,
            `Not done yet: it awaits approval by "${tool!.approver}".`,
          ),
        ]
      : [],
  );
  return lines.join('\n');
}

export function approvalPromptOf(run: Run): string {
  const say = (chinese: string, english: string): string => inLanguage(run.context.locale, chinese, english);
  const forUser = callsAskingUser(run).map(({ approval }) => approval!.description);
  // No prompt to reply "yes" once later messages have overtaken the run, since it could answer one of those.
  if (forUser.length > 0 && !run.aside)
    forUser.push(say('回复“确认”继续，其他回复即取消。', 'Reply "yes" to go ahead. Anything else declines.'));
  return [approverNoticeOf(run), ...forUser].filter(Boolean).join('\n');
}
