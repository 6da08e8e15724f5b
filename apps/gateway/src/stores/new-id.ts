import { randomBytes } from 'node:crypto';

let lastMs = 0;

/** It sorts before every id of this millisecond, and after all earlier ones. */
export const firstIdAt = (ms: number): string => Math.max(0, ms).toString(16).padStart(12, '0');

/** 24 hex digits: the time in milliseconds, then 48 random bits. Ids sort by age, so they also serve as cursors. */
export function newId(): string {
  lastMs = Math.max(Date.now(), lastMs + 1);
  return firstIdAt(lastMs) + randomBytes(6).toString('hex');
}

export const timeOfId = (id: string): number => parseInt(id.slice(0, 12), 16);
