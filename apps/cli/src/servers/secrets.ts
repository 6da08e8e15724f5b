import { randomBytes } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';

/** Hexadecimal, so that it needs no escaping in a URL, a shell or a configuration file. */
export const newSecret = (): string => randomBytes(24).toString('hex');

/** Writes a file that only its owner can read, and that a crash never leaves half written. */
export function writePrivately(path: string, text: string): void {
  const draft = `${path}.new`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  renameSync(draft, path);
}
