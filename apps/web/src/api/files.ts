import { api, ApiError, bodyOf } from './client';
import type { AttachedFile } from './types';

/** The gateway's limit, checked here to spare a long upload that would be refused. */
export const MAX_FILE_MB = 50;

export async function uploadFile(file: File): Promise<AttachedFile> {
  if (file.size > MAX_FILE_MB * 2 ** 20) throw new ApiError(413, { code: 'file_too_large' });
  const form = new FormData();
  form.set('file', file);
  const { id, name } = await bodyOf(api.POST('/v1/files', { body: { file: file.name }, bodySerializer: () => form }));
  return { id, name, picture: file.type.startsWith('image/') };
}

/** A plain link could not carry the key. */
export async function downloadFile({ fileId, fileName }: { fileId: string; fileName: string }): Promise<void> {
  const blob = await bodyOf(api.GET('/v1/files/{id}', { params: { path: { id: fileId } }, parseAs: 'blob' }));
  const link = Object.assign(document.createElement('a'), { href: URL.createObjectURL(blob), download: fileName });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
