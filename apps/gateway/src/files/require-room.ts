import { Problem } from '../http/problem.js';

const MEGABYTE = 1024 * 1024;
export const MAX_FILE_MB = 50;
const MAX_HELD_MB = 1000;

export function requireRoom(bytes: number, alreadyHeld: number): void {
  if (bytes > MAX_FILE_MB * MEGABYTE) throw new Problem(413, 'too_large', `A file may be up to ${MAX_FILE_MB} MB.`);
  if (alreadyHeld + bytes <= MAX_HELD_MB * MEGABYTE) return;
  const detail = `A user may hold ${MAX_HELD_MB} MB of files. Each is removed after a day.`;
  throw new Problem(429, 'storage_full', detail, { retryAfterSeconds: 3600 });
}
