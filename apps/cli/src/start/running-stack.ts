import type { Settings } from '../settings.js';
import { DataDir, type Secrets } from './data-dir.js';
import { isLocked } from './lock.js';

export interface RunningStack extends Secrets {
  url: string;
  storeEnv: Record<string, string>;
}

/** The `tallyline start` that is running on DATA_DIR, if one is and it has finished starting. */
export async function findRunningStack(settings: Settings): Promise<RunningStack | undefined> {
  const dir = new DataDir(settings.DATA_DIR);
  if (!(await isLocked(dir))) return undefined;
  const { gatewayUrl: url, storeEnv } = dir.addresses.read();
  return url && storeEnv ? { url, storeEnv, ...dir.secrets.read() } : undefined;
}
