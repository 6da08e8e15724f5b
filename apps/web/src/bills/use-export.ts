import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { ArgsOf } from '#ledger/api';
import { callTool } from '../api/call-tool';
import { downloadFile } from '../api/files';
import { useBookId } from '../books/books';
import { toast, toastError } from '../ui/toasts';

export function useExport(): UseMutationResult<void, unknown, ArgsOf<'export_items'>> {
  const book = useBookId();
  return useMutation({
    mutationFn: async (args) => {
      const result = await callTool('export_items', { book, ...args });
      await downloadFile(result);
      // It says what the file lacks.
      toast(result.message);
    },
    onError: toastError,
  });
}
