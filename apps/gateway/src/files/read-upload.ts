import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import busboy, { type Busboy, type FileInfo } from 'busboy';
import type { Request } from 'express';
import type { NewFile } from '#platform';
import { invalidRequest, Problem } from '../http/problem.js';

const MAX_NAME_LENGTH = 200;

const noFile = (): Problem => invalidRequest('Send a multipart form with the file in the field "file".');
const badForm = (cause: unknown): Problem =>
  new Problem(400, 'bad_request', `The form cannot be read: ${(cause as Error).message}.`);

/**
 * Streams a form's one file to `save`, so that it is never in memory as a whole. The stream ends only once the whole
 * form has been read without a fault. `check` is told the size so far, and throws to refuse the file.
 */
export async function readUpload<Saved>(
  request: Request,
  check: (bytes: number) => void,
  save: (file: NewFile) => Promise<Saved>,
): Promise<Saved> {
  const form = openForm(request);
  const ended = finished(form);
  try {
    const part = await Promise.race([once(form, 'file'), ended]).catch((error) => Promise.reject(badForm(error)));
    const [field, stream, info] = (part ?? []) as [string?, Readable?, FileInfo?];
    if (field !== 'file' || !stream || !info?.filename) throw noFile();

    async function* content(file: Readable): AsyncGenerator<Buffer> {
      let bytes = 0;
      try {
        for await (const chunk of file as AsyncIterable<Buffer>) {
          check((bytes += chunk.length));
          yield chunk;
        }
        await ended;
      } catch (error) {
        throw error instanceof Problem ? error : badForm(error);
      }
    }
    const name = info.filename.slice(-MAX_NAME_LENGTH);
    return await save({ name, contentType: info.mimeType, content: content(stream) });
  } finally {
    // Many clients read a refusal only after they have sent everything.
    request.unpipe(form).resume();
  }
}

function openForm(request: Request): Busboy {
  if (!request.is('multipart/form-data')) throw noFile();
  let form: Busboy;
  try {
    form = busboy({ headers: request.headers, defParamCharset: 'utf8', limits: { files: 1, fields: 0 } });
  } catch (error) {
    throw badForm(error);
  }
  // A file that nobody reads fails with its form, which reports the error.
  form.on('file', (_field, stream) => stream.on('error', () => undefined));
  form.on('filesLimit', () => process.nextTick(() => form.destroy(new Error('it has more than one file'))));
  finished(request).catch((error: Error) => form.destroy(error));
  return request.pipe(form);
}
