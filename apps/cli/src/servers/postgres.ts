import { spawnSync } from 'node:child_process';
import { chownSync, cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { locate } from './locate.js';
import { freePort, LOOPBACK } from './ports.js';
import type { Program, Progress } from './program.js';
import { newSecret, writePrivately } from './secrets.js';
import { Service } from './service.js';

const POSTGRES: Program = {
  title: 'PostgreSQL',
  binary: 'postgres',
  condaSpec: 'postgresql',
  versions: { pattern: /(\d+)\.(\d+)/, oldest: [13, 0] },
  advice: `Do one of these, then start again:
  - Install PostgreSQL 13 or later: "apt install postgresql" or "brew install postgresql".
  - Install micromamba, which Tallyline then uses: https://mamba.readthedocs.io/`,
};

/** Debian keeps the server's programs here, off PATH. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';
/** PostgreSQL refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };

export interface ScratchPostgres {
  url: string;
  service: Service;
  /** Stops it and deletes its data. */
  remove(): Promise<void>;
}

/** An empty PostgreSQL on a free loopback port, for the tests and the orders example. */
export async function startScratchPostgres(progress?: Progress): Promise<ScratchPostgres> {
  const [installed, port] = [await findBinaries(progress), await freePort()];
  const dir = mkdtempSync(join(tmpdir(), 'tallyline-postgres-'));
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  if (user) chownSync(dir, user.uid, user.gid);
  const bin = user ? reachableByNobody(installed, dir) : installed;
  const [data, env] = [join(dir, 'data'), { PATH: process.env.PATH, LC_ALL: 'C' }];

  const [password, passwordFile] = [newSecret(), join(dir, 'password')];
  writePrivately(passwordFile, password);
  if (user) chownSync(passwordFile, user.uid, user.gid);
  const login = ['-U', 'postgres', '-A', 'scram-sha-256', '--pwfile', passwordFile];
  const options = ['-D', data, ...login, '-E', 'UTF8', '--no-sync'];
  const made = spawnSync(join(bin, 'initdb'), options, { ...user, cwd: dir, env, encoding: 'utf8' });
  const service = new Service({
    name: POSTGRES.title,
    command: join(bin, 'postgres'),
    args: ['-D', data, '-h', LOOPBACK, '-p', String(port), '-k', ''],
    cwd: dir,
    env,
    user,
    logFile: join(dir, 'postgres.log'),
    // The file's last line is the server's state.
    isReady: async () => /^ready/m.test(readFileSync(join(data, 'postmaster.pid'), 'utf8')),
  });
  const remove = async (): Promise<void> => {
    // On SIGTERM alone it would wait for its clients to leave.
    if (service.pid) process.kill(service.pid, 'SIGINT');
    await service.stop();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    if (made.status !== 0) throw new Error(`initdb failed: ${made.error?.message ?? made.stderr}`);
    await service.start();
  } catch (error) {
    await remove();
    throw error;
  }
  return { url: `postgres://postgres:${password}@${LOOPBACK}:${port}/postgres`, service, remove };
}

async function findBinaries(progress?: Progress): Promise<string> {
  const debian = (existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [])
    .filter((version) => Number(version) >= POSTGRES.versions!.oldest[0])
    .map((version) => join(DEBIAN_VERSIONS, version, 'bin', POSTGRES.binary))
    .findLast(existsSync);
  return dirname(realpathSync(debian ?? (await locate(POSTGRES, progress))));
}

/** An install in root's own cache is closed to other users, so it is copied. */
function reachableByNobody(bin: string, dir: string): string {
  if (spawnSync(join(bin, POSTGRES.binary), ['--version'], { ...NOBODY, cwd: dir }).status === 0) return bin;
  cpSync(dirname(bin), join(dir, 'install'), { recursive: true, verbatimSymlinks: true });
  return join(dir, 'install', 'bin');
}
