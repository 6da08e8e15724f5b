import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import type { Settings } from '../settings.js';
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
