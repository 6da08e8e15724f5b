import { createRequire } from 'node:module';
import { join } from 'node:path';
import { cacheDir, run } from './program.js';

interface Downloader {
  getPath(options: { version: string; downloadDir: string }): Promise<string>;
}

/**
 * The downloaders are installed on first use, without their install scripts. As a dependency, redis-memory-server
 * would download and compile Redis in every project that installs Tallyline, and fail that install when offline.
 */
async function load<T>(name: string, version: string): Promise<T> {
  const prefix = cacheDir('downloaders', name);
  const flags = ['--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund', '--save-exact'];
  await run('npm', ['install', '--prefix', prefix, ...flags, `${name}@${version}`]);
  return createRequire(join(prefix, 'package.json'))(name) as T;
}

export async function downloadMongo(): Promise<string> {
  const { MongoBinary } = await load<{ MongoBinary: Downloader }>('mongodb-memory-server-core', '12.1.0');
  return MongoBinary.getPath({ version: '7.0.28', downloadDir: cacheDir('releases', 'mongodb') });
}

/** Redis is released as source, so this needs `make` and a C compiler. */
export async function downloadRedis(): Promise<string> {
  const { RedisBinary } = await load<{ RedisBinary: Downloader }>('redis-memory-server', '0.17.1');
  return RedisBinary.getPath({ version: '7.4.6', downloadDir: cacheDir('releases', 'redis') });
}
