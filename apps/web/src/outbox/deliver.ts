import type { Rule } from '#ledger/api';
import { callOnce } from '../api/call-tool';
import { queryClient } from '../api/query-client';
import { refreshLedger } from '../books/books';
import { deliverMessage } from '../chat/drafts';
import { refreshConversations } from '../chat/queries';
import { takenOffer } from '../rules/rule-offer';
import { toast } from '../ui/toasts';
import { enqueue, startCourier } from './courier';
import { guardTab } from './guard-tab';
import { openOutbox, type Outgoing } from './outbox';

/** Opens a user's outbox, and sends it for as long as they are signed in. */
export function runOutbox(userId: string): () => void {
  const close = openOutbox(userId, () => {
    void queryClient.invalidateQueries({ queryKey: ['runs'] });
    void refreshConversations();
    void refreshLedger();
  });
  const stop = startCourier(deliver);
  const unguard = guardTab();
  return () => {
    unguard();
    stop();
    close();
  };
}

interface Delivered {
  message: string;
  changeId?: string;
  offeredRule?: Rule;
  offeredRules?: Rule[];
}

/** A form's write says what it did, and offers to undo it, or to make a rule of it. */
async function deliver(outgoing: Outgoing): Promise<unknown> {
  if (outgoing.kind === 'message') return deliverMessage(outgoing);
  const { name, args, key } = outgoing;
  const result: Delivered = await callOnce(name, args as never, { key });
  const { message, changeId, offeredRule, offeredRules = [] } = result;
  const rule = offeredRule ?? (offeredRules.length === 1 ? offeredRules[0] : undefined);
  const undo = (): void => enqueue({ kind: 'call', name: 'undo', args: { changeId, book: args.book } });
  await refreshLedger();
  toast(message, {
    onUndo: changeId && name !== 'undo' && name !== 'edit_book' ? undo : undefined,
    onMakeRule: rule && (() => takenOffer.set({ rule, book: args.book as string | undefined })),
  });
  return result;
}
