import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { removeDir, temporaryDir } from '../../../../test/support/stores.js';
import { buildRedis, substituteSystem } from './releases.js';

const environment = process.env;
let dir: string;
let server: Server;
let release: { url: string; sha256: string };
let requests = 0;

beforeEach(async () => {
  dir = temporaryDir();
  mkdirSync(join(dir, 'redis/src'), { recursive: true });
  writeFileSync(join(dir, 'redis/src/server.c'), 'the source');
  const archive = execFileSync('tar', ['-czf', '-', '-C', dir, 'redis']);
  requests = 0;
  server = createServer((_, response) => (requests++, response.end(archive))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/redis.tar.gz`;
  release = { url, sha256: createHash('sha256').update(archive).digest('hex') };
});

afterEach(() => {
  process.env = environment;
  server.close().closeAllConnections();
  removeDir(dir);
});

/** A machine whose `make` only copies the source, so that the tests need no compiler. */
function machineWith(...tools: string[]) {
  const scripts = { tar: 'tar "$@"', make: `touch ${dir}/compiled; cp "$2/server.c" "$2/redis-server"`, cc: '' };
  mkdirSync(join(dir, 'bin'));
  for (const [tool, script] of Object.entries(scripts).filter(([tool]) => ['tar', ...tools].includes(tool))) {
    writeFileSync(join(dir, 'bin', tool), `#!/bin/sh\nPATH=${environment.PATH}\n${script}\n`, { mode: 0o755 });
  }
  process.env = { PATH: join(dir, 'bin'), XDG_CACHE_HOME: dir };
}

it('builds a release with the pinned checksum, once', async () => {
  machineWith('make', 'cc');
  const path = await buildRedis(() => {}, release);
  expect(readFileSync(path, 'utf8')).toBe('the source');
  expect([await buildRedis(() => {}, release), requests]).toEqual([path, 1]);
});

it('runs and keeps nothing of any other download', async () => {
  machineWith('make', 'cc');
  await expect(buildRedis(() => {}, { ...release, sha256: '0'.repeat(64) })).rejects.toThrow('expected checksum');
  expect(existsSync(join(dir, 'compiled'))).toBe(false);
  expect(readdirSync(join(dir, 'tallyline/releases'))).toEqual([]);
});

it('asks for a compiler before it downloads', async () => {
  machineWith('make');
  await expect(buildRedis(() => {}, release)).rejects.toThrow('there is no cc');
  expect(requests).toBe(0);
});

it.each([
  ['arm64', 'ID=debian\nVERSION_ID="12"\n', '22.04'],
  ['arm64', 'VERSION_ID="11"\nID=debian\n', '20.04'],
  ['arm64', 'ID=ubuntu\nID_LIKE=debian\n', undefined],
  ['arm64', '', undefined],
  ['x64', 'ID=debian\nVERSION_ID="12"\n', undefined],
])("on %s with %j, takes the MongoDB of Ubuntu %s in place of the system's own", (arch, osRelease, ubuntu) => {
  expect(substituteSystem(arch, osRelease)?.release).toBe(ubuntu);
});
