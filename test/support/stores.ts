import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ScratchStores, startScratchStores, type StoreUrls } from '../../apps/cli/src/servers/index.js';

export type { ScratchStores as Stores, StoreUrls };

export const temporaryDir = () => mkdtempSync(join(tmpdir(), 'tallyline-test-'));

export const removeDir = (dir: string) => rmSync(dir, { recursive: true, force: true, maxRetries: 5 });

/** A value for NAMESPACE that keeps a test's databases and keys apart from all others on the same servers. */
export const uniqueNamespace = () => `test${randomBytes(5).toString('hex')}`;

export const startStores = () => startScratchStores(console.error);

/** The servers that the `stores`, `stacks` and `faults` projects share. */
export function sharedStores(): StoreUrls {
  const { TEST_MONGO_URL, TEST_REDIS_URL } = process.env;
  if (!TEST_MONGO_URL || !TEST_REDIS_URL) throw new Error('This Jest project has no shared stores.');
  return { MONGO_URL: TEST_MONGO_URL, REDIS_URL: TEST_REDIS_URL };
}
