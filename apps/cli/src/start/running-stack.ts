import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { readCliSettings, type Settings } from '../settings.js';
import { DataDir, type Secrets } from './data-dir.js';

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

/** Points an executor in this process at the running `tallyline start`, unless the settings name a store. */
export async function joinRunningStack(): Promise<void> {
  const settings = readCliSettings();
  if (settings.MONGO_URL || settings.REDIS_URL) return;
  const stack = await findRunningStack(settings);
  if (!stack)
    throw new Error(
      `Nothing is running on ${settings.DATA_DIR}. Run "tallyline start", or set MONGO_URL and REDIS_URL.`,
    );
  Object.assign(process.env, stack.storeEnv);
}

// A listening socket ends with its process, whereas a recorded process id may be another's after a reboot.
// It is not in the data folder, because a socket's path may be only about 100 bytes long.
const socketOf = (dir: DataDir): string => `/tmp/tallyline-${dir.fingerprint}.sock`;

/** Whether a `tallyline start` is running on this folder. */
export async function isLocked(dir: DataDir): Promise<boolean> {
  const socket = connect(socketOf(dir));
  try {
    await once(socket, 'connect');
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** Holds the folder until this process ends. False if another holds it. */
export async function lock(dir: DataDir): Promise<boolean> {
  if (await isLocked(dir)) return false;
  const path = socketOf(dir);
  rmSync(path, { force: true });
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(path), 'listening');
  process.once('exit', () => rmSync(path, { force: true }));
  return true;
}
