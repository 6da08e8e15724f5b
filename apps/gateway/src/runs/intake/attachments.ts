import type { MessageContext } from '#contracts';
import type { FileInfo } from '#platform';
import { Problem } from '../../http/problem.js';

const MAX_PICTURES = 4;
/** The lowest limit among the large providers. */
const MAX_PICTURE_BYTES = 5 * 1024 * 1024;

/** The kinds that every provider with vision takes. */
const isPicture = (contentType: string): boolean => /^image\/(?:png|jpeg|webp|gif)\b/i.test(contentType);

/** A message's files as the model is told of them. */
export function attachmentsOf(files: FileInfo[]): NonNullable<MessageContext['files']> {
  requirePicturesFit(files);
  return files.map(({ id, name, contentType }) => ({ id, name, ...(isPicture(contentType) && { picture: true }) }));
}

export function requirePicturesFit(files: Pick<FileInfo, 'name' | 'size' | 'contentType'>[]): void {
  const pictures = files.filter(({ contentType }) => isPicture(contentType));
  if (pictures.length > MAX_PICTURES) {
    throw new Problem(422, 'invalid_request', `A message may have up to ${MAX_PICTURES} pictures.`);
  }
  const large = pictures.find(({ size }) => size > MAX_PICTURE_BYTES);
  if (large) {
    const detail = `The picture ${large.name} is over ${MAX_PICTURE_BYTES / 1024 ** 2} MB. Send a smaller copy.`;
    throw new Problem(422, 'invalid_request', detail);
  }
}
