import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { ApiError } from '../api/client';
import { useWrite } from '../outbox/use-write';
import { useMe } from '../session/me';
import { useWords } from '../words/locale';
import type { EntryForm, FormSetting } from './entry-form';
import { useAccounts, useCategories } from './queries';

/** What `formOf` needs to know of the book that is showing. */
export function useFormSetting(isNew: boolean): FormSetting {
  return { accounts: useAccounts(), home: useMe().currency, isNew, typeNames: useWords().types };
}

/** Adds the category and people that were typed into a form. Recording alone would file "Coffee" under its alias, Food. */
export function useAdditions(): UseMutationResult<void, Error, EntryForm['additions']> {
  const known = useCategories();
  const editCategory = useWrite('edit_category');
  const editAccount = useWrite('edit_account');
  return useMutation({
    async mutationFn({ category, people }: EntryForm['additions']) {
      if (category && !known.includes(category)) {
        await editCategory.mutateAsync({ action: 'add', name: category }).catch((error: unknown) => {
          // It is there already, in another spelling.
          if (!(error instanceof ApiError && error.code === 'nothing_to_change')) throw error;
        });
      }
      for (const person of people) await editAccount.mutateAsync({ action: 'add', kind: 'person', ...person });
    },
  });
}
