import type { ImportReport } from '#ledger/api';
import { useMutation } from '@tanstack/react-query';
import { Sparkles } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, bodyOf, newIdempotencyKey } from '../api/client';
import { withRetries } from '../api/retry';
import { isUnderWay } from '../api/types';
import { contextOf, useBookId } from '../books/books';
import { chosenModel } from '../chat/model-line';
import { putRun, refreshConversations, useRuns } from '../chat/queries';
import { Turn } from '../chat/turn';
import { useCategories } from '../entries/queries';
import { useMe } from '../session/me';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { toastError } from '../ui/toasts';
import { useWords } from '../words/locale';

/**
 * Asks the model to sort the merchants that a bill leaves under Other. The user approves its rules, and the preview then
 * follows the book as after any change.
 */
export function SortOthers({ report: { unsorted, unsortedMerchants = [] } }: { report: ImportReport }): ReactNode {
  const { bills: t } = useWords();
  const { phrasebook, models } = useMe();
  const book = useBookId();
  const categories = useCategories();
  const [conversationId, setConversationId] = useState<string>();
  const ask = useMutation({
    mutationFn() {
      const merchants = unsortedMerchants.map(({ merchant }) => merchant);
      const header = { 'Idempotency-Key': newIdempotencyKey(), Prefer: 'respond-async' };
      const body = {
        message: t.sortRequest(JSON.stringify(categories), JSON.stringify(merchants)),
        model: models.find((name) => name === chosenModel.get()),
        clientContext: contextOf(book),
      };
      return withRetries(() => bodyOf(api.POST('/v1/runs', { params: { header }, body })));
    },
    onSuccess(run) {
      putRun(run);
      setConversationId(run.conversationId!);
      void refreshConversations();
    },
    onError: toastError,
  });
  return (
    <>
      {unsorted > 0 && (
        <div className="spread wraps">
          <p className="muted small">{t.unsorted(unsorted)}</p>
          {!phrasebook && (
            <Button small icon={Sparkles} busy={ask.isPending} onClick={() => ask.mutate()}>
              {t.sort}
            </Button>
          )}
        </div>
      )}
      {conversationId && <Sorting conversationId={conversationId} onClose={() => setConversationId(undefined)} />}
    </>
  );
}

function Sorting({ conversationId, onClose }: { conversationId: string; onClose(): void }): ReactNode {
  const { bills: t } = useWords();
  return (
    <Dialog title={t.sort} onClose={onClose}>
      <div className="stack sorting">
        <p className="muted small">{t.aboutSorting}</p>
        <Loaded query={useRuns(conversationId)}>
          {(runs) => runs.map((run) => <Turn key={run.id} run={run} previous={run} isFollowed={isUnderWay(run)} />)}
        </Loaded>
        <div className="actions end">
          <Button onClick={onClose}>{t.backToPreview}</Button>
        </div>
      </div>
    </Dialog>
  );
}
