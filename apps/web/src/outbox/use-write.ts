import type { ArgsOf, ResultOf, ToolName } from '#ledger/api';
import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useBookId } from '../books/books';
import { toast } from '../ui/toasts';
import { useWords } from '../words/locale';
import { post } from './courier';

/**
 * A write from a form, to the book that is showing. Its result is null where the outbox has yet to send it. `onDone` is
 * not called once the form has closed, since it would close the one that was opened next.
 */
export function useWrite<Name extends ToolName>(
  name: Name,
  onDone?: () => void,
  about?: string,
): UseMutationResult<ResultOf<Name> | null, Error, ArgsOf<Name>> {
  const t = useWords();
  const book = useBookId();
  const isOpen = useIsMounted();
  // A second tap for the same thing joins the first.
  const [underWay] = useState(() => new Map<string, Promise<unknown>>());
  return useMutation({
    mutationFn(args: ArgsOf<Name>) {
      const asked = JSON.stringify(args);
      const answer =
        underWay.get(asked) ??
        post({ kind: 'call', name, args: { book, ...args }, about }, isOpen).finally(() => underWay.delete(asked));
      underWay.set(asked, answer);
      return answer as Promise<ResultOf<Name> | null>;
    },
    onSuccess(result) {
      if (!result) toast(t.outbox.kept);
      if (isOpen()) onDone?.();
    },
  });
}

function useIsMounted(): () => boolean {
  const isMounted = useRef(false);
  useEffect(() => {
    isMounted.current = true;
    return () => void (isMounted.current = false);
  }, []);
  return () => isMounted.current;
}
