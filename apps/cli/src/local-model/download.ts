import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Progress } from '../servers/index.js';
import type { HubChoice } from './choice.js';
import type { Hub, HubFile } from './hub.js';

const REPORT_EVERY_MS = 5000;

const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(2)} GB`;

/** The path of a model under `dir`. Once it is there, no network is needed. */
export async function downloadModel(hub: Hub, choice: HubChoice, dir: string, report: Progress): Promise<string> {
  const name = encodeURIComponent((choice.wanted ?? 'default').replace(/\.gguf$/i, ''));
  const path = join(dir, choice.repo, `${name}.gguf`);
  if (existsSync(path)) return path;

  const file = await hub.find(choice);
  // Only a whole file that has been checked gets the final name.
  const partial = `${path}.part`;
  await mkdir(dirname(path), { recursive: true });
  report(`Downloading ${file.path} (${gigabytes(file.size)}) from ${choice.repo} to ${dirname(path)}`);
  await fetchRest(hub, choice.repo, file, partial, report);

  report('Checking the download');
  if (statSync(partial).size !== file.size || (file.lfs && (await sha256(partial)) !== file.lfs.oid)) {
    await rm(partial);
    throw new Error(`The download of ${file.path} was damaged, and has been removed. Start again.`);
  }
  await rename(partial, path);
  return path;
}

async function fetchRest(hub: Hub, repo: string, file: HubFile, partial: string, report: Progress): Promise<void> {
  const held = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  if (held >= file.size) return;
  const { bavail, bsize } = await statfs(dirname(partial));
  if (bavail * bsize < file.size - held) {
    throw new Error(
      `${dirname(partial)} has only ${gigabytes(bavail * bsize)} free. Make room, or set XDG_CACHE_HOME.`,
    );
  }

  const response = await hub.open(repo, file, held);
  const offset = response.status === 206 ? held : 0;
  const output = createWriteStream(partial, { flags: offset > 0 ? 'a' : 'w' });
  const tell = (): void => {
    const done = offset + output.bytesWritten;
    report(`${Math.floor((100 * done) / file.size)}%: ${gigabytes(done)} of ${gigabytes(file.size)}`);
  };
  tell();
  const timer = setInterval(tell, REPORT_EVERY_MS);
  try {
    await pipeline(response.body ?? [], output);
  } catch (error) {
    throw new Error(`The download broke off (${(error as Error).message}). Start again to resume it.`, {
      cause: error,
    });
  } finally {
    clearInterval(timer);
  }
}

async function sha256(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}
