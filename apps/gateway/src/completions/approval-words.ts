import { hash } from 'node:crypto';
import { inLanguage } from '#contracts';
import { yesOrNoIn } from '#language';
import { approvalPromptOf, callsAskingUser, callsOf, type Run } from '../runs/index.js';
import type { Chat } from './read-chat.js';

const SHOWN_CODE = /[(（](?:确认码|approval code) ([0-9A-F]{8})[)）]/;
const TYPED_CODE = /(?:确认码|(?:approval )?code)?[\s:：]*\b([0-9A-F]{8})\b/i;

export interface ApprovalAnswer {
  code: string;
  /** Null where the user said something else, which declines. */
  approve: boolean | null;
}

/** A digest of the calls that await approval, so that a repeated yes cannot answer the run's next question. */
export function approvalCodeOf(run: Run): string {
  const ids = callsAskingUser(run).map(({ id }) => id);
  return hash('sha256', ids.join()).slice(0, 8).toUpperCase();
}

/** The approval question, preceded by the writes made so far, since the client's history has no other record of them. */
export function approvalQuestionOf(run: Run): string {
  const written = callsOf(run).flatMap(({ tool, result }) =>
    tool?.effect === 'write' && result?.success && !result.repeated ? [result.message] : [],
  );
  const code = approvalCodeOf(run);
  const label = inLanguage(run.context.locale, `（确认码 ${code}）`, ` (approval code ${code})`);
  return [...written, approvalPromptOf(run) + (callsAskingUser(run).length > 0 ? label : '')].join('\n');
}

/** The code comes back in the history. Where a client keeps none, the user types it beside the yes or no. */
export function approvalAnswerIn({ message, earlier }: Chat): ApprovalAnswer | null {
  const typed = message.length <= 80 && TYPED_CODE.exec(message);
  const approve = typed ? yesOrNoIn(message.replace(typed[0], '').replace(/[()（）]/g, '')) : null;
  if (typed && approve !== null) return { code: typed[1]!.toUpperCase(), approve };

  const lines = earlier.at(-1)?.reply?.split('\n') ?? [];
  const code = lines.flatMap((line) => SHOWN_CODE.exec(line)?.[1] ?? []).at(-1);
  return code ? { code, approve: yesOrNoIn(message) } : null;
}

/** A model that saw the gateway's question in its own past replies would ask it too, and call no tool. */
export const withoutApprovalLine = (reply: string): string =>
  reply
    .split('\n')
    .filter((line) => !SHOWN_CODE.test(line))
    .join('\n');
