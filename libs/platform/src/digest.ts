import { hash } from 'node:crypto';
import { isRecord } from '#contracts';

/** A hash of a JSON value that does not depend on the order of its keys. */
export function digest(value: unknown): string {
  const sorted = (_key: string, part: unknown): unknown =>
    isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
  return hash('sha256', JSON.stringify(value, sorted) ?? '', 'base64url');
}
