import { createHash } from 'node:crypto';
import { copyFile, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { EnvHttpProxyAgent, fetch } from 'undici';
import which from 'which';
import { cacheDir, installOnce, installPackages, run } from '#platform/install';
import type { Progress } from './program.js';

export interface SourceRelease {
  url: string;
  sha256: string;
}

/** The checksum is the one that Redis's official Docker image pins for this file. */
const REDIS_SOURCE: SourceRelease = {
  url: 'https://download.redis.io/releases/redis-7.4.6.tar.gz',
  sha256: '73b94484e00fb4c2440b490dc4021142fb0b6efc8b64c6329c10d24f0b531c99',
};
const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;

interface System {
  os: 'linux';
  dist: string;
  release: string;
}

interface MongoDownloader {
  MongoBinary: {
    getPath(options: { version: string; downloadDir: string; checkMD5: boolean; os?: System }): Promise<string>;
  };
}

/**
 * MongoDB has no arm64 build for Debian, so this picks the Ubuntu build that needs the same OpenSSL and no newer glibc.
 * Undefined for any other system. `osRelease` is the text of /etc/os-release.
 */
export function substituteSystem(arch: string, osRelease: string): System | undefined {
  const { ID, VERSION_ID } = parseEnv(osRelease) as Record<string, string | undefined>;
  if (arch !== 'arm64' || ID !== 'debian') return undefined;
  return { os: 'linux', dist: 'ubuntu', release: VERSION_ID === '11' ? '20.04' : '22.04' };
}

/** MongoDB has a build for each system. The downloader picks it, and verifies TLS and the published checksum. */
export async function downloadMongo(progress: Progress): Promise<string> {
  const name = 'mongodb-memory-server-core';
  const from = await installPackages([`${name}@12.1.0`], () =>
    progress('Getting MongoDB from its makers (first start only, a few minutes)'),
  );
  const { MongoBinary } = createRequire(from)(name) as MongoDownloader;
  const os = substituteSystem(process.arch, await readFile('/etc/os-release', 'utf8').catch(() => ''));
  return MongoBinary.getPath({ version: '7.0.28', downloadDir: cacheDir('releases', 'mongodb'), checkMD5: true, os });
}

/** Redis is released only as source. */
export function buildRedis(progress: Progress, release = REDIS_SOURCE): Promise<string> {
  return installOnce(cacheDir('releases', `redis-${release.sha256.slice(0, 12)}`), 'redis-server', async (prefix) => {
    const missing = ['make', 'cc'].filter((tool) => !which.sync(tool, { nothrow: true }));
    if (missing.length) throw new Error(`it must be compiled, and there is no ${missing.join(' or ')}`);
    progress('Getting Redis from its makers, and compiling it (first start only, a few minutes)');
    const source = join(prefix, 'source');
    const archive = join(source, 'archive.tar.gz');
    await mkdir(source, { recursive: true });
    await writeFile(archive, await fetchVerified(release));
    await run('tar', ['-xzf', archive, '-C', source, '--strip-components=1']);
    await run('make', ['-C', join(source, 'src'), `-j${availableParallelism()}`, 'MALLOC=libc', 'redis-server']);
    await copyFile(join(source, 'src', 'redis-server'), join(prefix, 'redis-server'));
    await rm(source, { recursive: true });
  });
}

async function fetchVerified({ url, sha256 }: SourceRelease): Promise<Buffer> {
  const options = { dispatcher: new EnvHttpProxyAgent(), signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) };
  const response = await fetch(url, options).catch((error: Error) => {
    throw new Error(`could not reach ${url} (${String(error.cause ?? error)})`);
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (createHash('sha256').update(bytes).digest('hex') === sha256) return bytes;
  throw new Error(`${url} does not have the expected checksum, so nothing of it was used`);
}
