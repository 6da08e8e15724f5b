import { inLanguage } from '#contracts';
import type { Doubt } from './guardrail.js';

/**
 * An approval holds only for the declaration that it was asked under. This is checked when the call is about to be
 * sent, which may be hours after the other guardrails ran.
 */
export function doubtIfChanged(
  approved: { revision: string },
  current: { revision: string },
  locale: string,
): Doubt | null {
  if (approved.revision === current.revision) return null;
  const reason = inLanguage(
    locale,
    '这个工具在上次询问之后有了变化，请再确认一次。',
    'This tool has changed since approval was asked for, so please confirm it again.',
  );
  return { code: 'tool_changed', reason };
}
