import { inLanguage } from '#contracts';
import type { Doubt } from './guardrail.js';

/**
 * For an agent with `askBeforeWrites`. It is given after a write's preview, and only where nothing else asks, so a
 * client can tell these questions from those that the call would raise under any agent.
 */
export const doubtOfEveryWrite = (locale: string): Doubt => ({
  code: 'every_write',
  reason: inLanguage(locale, '这个助手每次改动前都会先询问。', 'This assistant asks before every change.'),
});
