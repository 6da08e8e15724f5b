import type { ReplyGuard } from '../../model/index.js';
import type { Conversation } from '../evidence.js';
import { claimCheckOf } from './false-claims.js';
import { replyFromResults } from './reply-from-results.js';
import { planNote } from './unused-amounts.js';

/** The guardrails that act while the model is being asked, since they may ask it again or spare a request. */
export const replyGuardOf = (conversation: Conversation): ReplyGuard => ({
  claimCheck: () => claimCheckOf(conversation),
  readyReply: () => replyFromResults(conversation),
  planNote: () => planNote(conversation),
});
