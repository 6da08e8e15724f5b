import { api, bodyOf, isInDoubt, newIdempotencyKey } from '../api/client';
import { withRetries } from '../api/retry';
import type { AttachedFile, NewRun } from '../api/types';
import { workStore } from '../session/key';
import { currentRoute, goTo } from '../shell/route';
import { store } from '../state/store';
import { putRun, refreshConversations } from './queries';

export interface Draft {
  text: string;
  files: AttachedFile[];
  /** The message that it was taken back from, which the gateway may have after all. */
  takenFrom?: Outgoing;
}

/** A message that the gateway has yet to acknowledge. Its key makes sending it again harmless. */
export interface Outgoing extends Draft {
  key: string;
  request: NewRun;
}

export const NO_DRAFT: Draft = { text: '', files: [] };

/** Each of these is kept by conversation. */
type BySlot<T> = Record<string, T | undefined>;
export const slotOf = (conversationId: string | undefined): string => conversationId ?? 'new';

export const drafts = workStore<BySlot<Draft>>('drafts', {});
export const outbox = workStore<BySlot<Outgoing>>('outbox', {});
/** By the message's key. */
export const failures = store<Record<string, Error | undefined>>({});

const inFlight = new Set<string>();

export function editDraft(slot: string, change: Partial<Draft>): void {
  drafts.set({ ...drafts.get(), [slot]: { ...NO_DRAFT, ...drafts.get()[slot], ...change } });
}

/** Moves the draft to the outbox in one step, so that a second tap finds nothing to send. */
export function send(conversationId: string | undefined, options: { model?: string; textForFiles: string }): void {
  const slot = slotOf(conversationId);
  const { text, files, takenFrom } = drafts.get()[slot] ?? NO_DRAFT;
  const message = text.trim() || (files.length > 0 ? options.textForFiles : '');
  if (!message || outbox.get()[slot]) return;
  const fileIds = files.length > 0 ? files.map(({ id }) => id) : undefined;
  // `sentAt` keeps "yesterday" right for a message that gets through only tomorrow.
  const request = { message, conversationId, fileIds, model: options.model, sentAt: new Date().toISOString() };
  const isUnchanged = takenFrom?.text === message && String(takenFrom.request.fileIds) === String(fileIds);
  const outgoing = isUnchanged ? takenFrom : { key: newIdempotencyKey(), text: message, files, request };
  drafts.set({ ...drafts.get(), [slot]: undefined });
  outbox.set({ ...outbox.get(), [slot]: outgoing });
}

export async function deliver({ key, request }: Outgoing): Promise<void> {
  if (inFlight.has(key)) return;
  inFlight.add(key);
  failures.set({ ...failures.get(), [key]: undefined });
  try {
    const header = { 'Idempotency-Key': key, Prefer: 'respond-async' };
    const run = await withRetries(() => bodyOf(api.POST('/v1/runs', { params: { header }, body: request })));
    const slot = slotOf(request.conversationId);
    // Signing out has emptied the outbox.
    if (outbox.get()[slot]?.key !== key) return;
    putRun(run);
    outbox.set({ ...outbox.get(), [slot]: undefined });
    if (!request.conversationId) enter(run.conversationId!);
    void refreshConversations();
  } catch (error) {
    failures.set({ ...failures.get(), [key]: error as Error });
  } finally {
    inFlight.delete(key);
  }
}

/** Opens the conversation that a first message began, with whatever has been typed since. */
function enter(id: string): void {
  const { view, params } = currentRoute();
  if (view !== 'chat' || params.id) return;
  const slot = slotOf(undefined);
  drafts.set({ ...drafts.get(), [id]: drafts.get()[slot], [slot]: undefined });
  goTo('chat', { id }, { replace: true });
}

/** Puts an unsent message back into the composer, before anything typed since. */
export function takeBack(message: Outgoing): void {
  const { text, files, request, key } = message;
  const takenFrom = isInDoubt(failures.get()[key]) ? message : undefined;
  const slot = slotOf(request.conversationId);
  const since = drafts.get()[slot] ?? NO_DRAFT;
  editDraft(slot, { text: [text, since.text].join('\n').trim(), files: [...files, ...since.files], takenFrom });
  outbox.set({ ...outbox.get(), [slot]: undefined });
}
