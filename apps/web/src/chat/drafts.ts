import { api, ApiError, bodyOf } from '../api/client';
import type { AttachedFile, NewRun } from '../api/types';
import { enqueue, sendAgain, sendAll } from '../outbox/courier';
import { discard, outbox, type Outgoing, type OutgoingMessage, put } from '../outbox/outbox';
import { workStore } from '../session/key';
import { currentRoute, goTo } from '../shell/route';
import { approvalsShownIn, putRun, refreshConversations } from './queries';

export interface Draft {
  text: string;
  files: AttachedFile[];
  /** The message that it was taken back from, which the gateway may have after all. */
  takenFrom?: Pick<OutgoingMessage, 'key' | 'request'>;
}

const CONVERSATION_GONE = 'conversation_gone';

export const NO_DRAFT: Draft = { text: '', files: [] };

export const slotOf = (conversationId: string | undefined): string => conversationId ?? 'new';

/** One for each conversation. */
export const drafts = workStore<Record<string, Draft | undefined>>('drafts', {});

export function editDraft(slot: string, change: Partial<Draft>): void {
  drafts.set({ ...drafts.get(), [slot]: { ...NO_DRAFT, ...drafts.get()[slot], ...change } });
}

export const messagesFor = (conversationId: string | undefined, all: Outgoing[]): OutgoingMessage[] =>
  all.filter((one) => one.kind === 'message').filter(({ request }) => request.conversationId === conversationId);

/** Moves the draft to the outbox in one step, so that a second tap finds nothing to send. */
export function send(
  conversationId: string | undefined,
  options: Pick<NewRun, 'model' | 'clientContext'> & { textForFiles: string },
): void {
  const slot = slotOf(conversationId);
  const { text, files, takenFrom } = drafts.get()[slot] ?? NO_DRAFT;
  const message = text.trim() || (files.length > 0 ? options.textForFiles : '');
  if (!message) return;
  const fileIds = files.length > 0 ? files.map(({ id }) => id) : undefined;
  drafts.set({ ...drafts.get(), [slot]: undefined });
  if (takenFrom?.request.message === message && String(takenFrom.request.fileIds) === String(fileIds)) {
    const { key, request } = takenFrom;
    put({ kind: 'message', key, request, files, at: Date.parse(request.sentAt!), wasTried: true });
    return void sendAll();
  }
  // A message may get through only tomorrow. These keep its "yesterday" right, and keep it from answering a later question.
  const whenWritten = { sentAt: new Date().toISOString(), seenApprovals: approvalsShownIn(conversationId) };
  const request = {
    message,
    conversationId,
    fileIds,
    model: options.model,
    clientContext: options.clientContext,
    ...whenWritten,
  };
  enqueue({ kind: 'message', request, files });
}

export async function deliverMessage({ key, request }: OutgoingMessage): Promise<void> {
  const header = { 'Idempotency-Key': key, Prefer: 'respond-async' };
  const run = await bodyOf(api.POST('/v1/runs', { params: { header }, body: request })).catch(
    async (error: ApiError) => {
      // An attached file that has expired is "not found" too.
      const isGone = error.code === 'not_found' && request.conversationId && (await isDeleted(request.conversationId));
      throw isGone ? new ApiError(404, { code: CONVERSATION_GONE }) : error;
    },
  );
  putRun(run);
  if (!request.conversationId) enter(run.conversationId!);
  void refreshConversations();
}

const isDeleted = async (id: string): Promise<boolean> =>
  (await api.GET('/v1/conversations/{id}', { params: { path: { id } } })).response.status === 404;

/** Opens the conversation that a first message began, with whatever has been typed or queued since. */
function enter(id: string): void {
  for (const next of messagesFor(undefined, outbox.get())) {
    if (!next.wasTried && !next.refusal) put({ ...next, request: { ...next.request, conversationId: id } });
  }
  const { view, params } = currentRoute();
  if (view !== 'chat' || params.id) return;
  const slot = slotOf(undefined);
  drafts.set({ ...drafts.get(), [id]: drafts.get()[slot], [slot]: undefined });
  goTo('chat', { id }, { replace: true });
}

/** Its conversation has been deleted, so it can never be sent as it is. */
export const isStranded = (outgoing: Outgoing): outgoing is Outgoing & OutgoingMessage =>
  outgoing.kind === 'message' && outgoing.refusal?.fields.code === CONVERSATION_GONE;

/** Only the user can tell whether it makes sense without what went before, so it is never moved unasked. */
export function sendInNewChat(message: OutgoingMessage): void {
  goTo('chat');
  sendAgain({ ...message, request: { ...message.request, conversationId: undefined } });
}

/** Puts an unsent message back into its composer, before anything typed since, and goes there. */
export function takeBack(message: OutgoingMessage): void {
  const { files, request, key, wasTried, refusal } = message;
  const id = isStranded(message) ? undefined : request.conversationId;
  const slot = slotOf(id);
  const since = drafts.get()[slot] ?? NO_DRAFT;
  editDraft(slot, {
    text: [request.message, since.text].join('\n').trim(),
    files: [...files, ...since.files],
    takenFrom: wasTried && !refusal ? message : undefined,
  });
  discard(key);
  const { view, params } = currentRoute();
  if (view !== 'chat' || params.id !== id) goTo('chat', { id });
}
