import { DateTime } from 'luxon';
import type { MessageContext } from '#contracts';
import type { Principal } from '../../users/principal.js';
import type { Run } from './run.js';

export const MAX_MESSAGE_LENGTH = 32_000;
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

export interface Origin extends Partial<
  Pick<Run, 'message' | 'model' | 'given' | 'chat' | 'agent' | 'toolsets' | 'requests' | 'trace' | 'clientContext'>
> {
  id: string;
  user: Principal;
  now: Date;
  sentAt?: string;
  timeZone?: string;
  files?: MessageContext['files'];
}

/** A run that is in no conversation and has not begun. What "today" means is fixed here, for all of it. */
export function newRun({ id, user, now, message = null, model = null, files, ...origin }: Origin): Run {
  const timeZone = origin.timeZone ?? user.timeZone;
  const sentAt = origin.sentAt ? DateTime.fromISO(origin.sentAt).toJSDate() : now;
  const local = DateTime.fromJSDate(sentAt, { zone: timeZone });
  const context: MessageContext = {
    today: local.toISODate()!,
    weekday: WEEKDAYS[local.weekday - 1]!,
    timeZone,
    locale: user.locale,
    currency: user.currency,
  };
  if (user.addOnly) context.unattended = true;
  if (files && files.length > 0) context.files = files;
  return {
    id,
    version: 1,
    fencingToken: 0,
    status: 'queued',
    userId: user._id,
    userName: user.name,
    externalId: user.externalId,
    tenant: user.tenant,
    roles: user.roles,
    binding: user.binding,
    readOnly: user.readOnly,
    addOnly: user.addOnly,
    conversationId: null,
    seq: 1,
    message,
    model,
    sentAt: sentAt.toISOString(),
    context,
    clientContext: origin.clientContext ?? undefined,
    toolsets: origin.toolsets ?? user.toolsets,
    given: origin.given,
    chat: origin.chat,
    agent: origin.agent,
    requests: origin.requests ?? [],
    mode: null,
    rounds: [],
    reply: null,
    usage: { promptTokens: 0, completionTokens: 0 },
    faults: 0,
    trace: origin.trace,
    createdAt: now,
    updatedAt: now,
  };
}
