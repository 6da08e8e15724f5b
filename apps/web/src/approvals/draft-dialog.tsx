import type { CreateItemArgs } from '#ledger/api';
import type { ReactNode } from 'react';
import type { Approval } from '../api/types';
import { InBook } from '../books/books';
import { ItemDialog } from '../entries/item-dialog';
import { approveEdited } from './answer';
import { detailsOf } from './details';

/** Edits a draft of an entry, in the book that it was made for. Saving approves it. */
export function DraftDialog({ runId, draft, onDone }: { runId: string; draft: Approval; onDone(): void }): ReactNode {
  const { book, item } = detailsOf(draft);
  const args: Partial<CreateItemArgs> = draft.args;
  return (
    <InBook value={book!.id}>
      <ItemDialog
        // An account that only the default supplied stays unnamed.
        draft={{ ...args, ...item, account: args.account && (item ?? args).account }}
        record={(entered) => approveEdited(runId, draft.toolCallId, { ...args, ...entered, book: book!.id })}
        onDone={onDone}
      />
    </InBook>
  );
}
