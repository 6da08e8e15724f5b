import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { type ArgsOf, callTool } from '../api/call-tool';
import { downloadFile } from '../api/files';
import { toastError } from '../ui/toasts';

export function useExport(): UseMutationResult<void, unknown, ArgsOf<'export_items'>> {
  return useMutation({
    mutationFn: async (args) => downloadFile(await callTool('export_items', args)),
    onError: toastError,
  });
}
