import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as servers from '../servers/index.js';
import type { Settings } from '../settings.js';
import type { DataDir } from './data-dir.js';
import type { Supervisor } from './supervisor.js';

export interface StartContext {
  settings: Settings;
  dir: DataDir;
  supervisor: Supervisor;
  progress: servers.Progress;
}

interface Store {
  setting: 'MONGO_URL' | 'REDIS_URL';
  portKey: 'mongoPort' | 'redisPort';
  /** The start of a range below the ports that the system hands out, so that the chosen one tends to stay free. */
  firstPort: number;
  program: servers.Program;
  url(port: number): string;
  ping(url: string): Promise<void>;
}

const PORT_RANGE = 4000;

const MONGO: Store = {
  setting: 'MONGO_URL',
  portKey: 'mongoPort',
  firstPort: 20_000,
  program: servers.MONGO,
  url: servers.mongoUrl,
  ping: servers.pingMongo,
};

const REDIS: Store = {
  setting: 'REDIS_URL',
  portKey: 'redisPort',
  firstPort: 28_000,
  program: servers.REDIS,
  url: servers.redisUrl,
  ping: servers.pingRedis,
};

export interface ProvidedMongo {
  url: string;
  /** Absent for a server of the user's own. */
  local?: servers.LocalMongo & { service: servers.Service };
}

/** Starts MongoDB, unless the settings name one. */
export async function provideMongo(context: StartContext): Promise<ProvidedMongo> {
  const { dir, progress } = context;
  const url = await usersOwnUrl(MONGO, context);
  if (url) return { url };
  const maker = await servers.locateForData(servers.MONGO, progress, makerOfData(dir));
  const port = await choosePort(MONGO, context);
  const server = { binary: maker.path, dir: dir.path, port, password: dir.secret('mongoPassword') };
  const service = servers.mongoService(server);
  await context.supervisor.start(service);
  dir.makers.update({ mongo: maker });
  dir.addresses.update({ mongoPort: port });
  return { url: servers.mongoUrl(port, server.password), local: { ...server, service } };
}

/** Starts Redis, unless the settings name one, and gives its URL. */
export async function provideRedis(context: StartContext): Promise<string> {
  const { dir, progress } = context;
  const url = await usersOwnUrl(REDIS, context);
  if (url) return url;
  const binary = await servers.locate(servers.REDIS, progress);
  const [port, password] = [await choosePort(REDIS, context), dir.secret('redisPassword')];
  await context.supervisor.start(servers.redisService(binary, dir.path, port, password));
  dir.addresses.update({ redisPort: port });
  return servers.redisUrl(port, password);
}

/** Whether the setting names a server other than the data folder's. */
export function isUsersOwn(setting: Store['setting'], settings: Settings, dir: DataDir): boolean {
  const store = setting === MONGO.setting ? MONGO : REDIS;
  const lastPort = dir.addresses.read()[store.portKey];
  // The output of `tallyline env` may have been saved in `.env`. It means our own server, even if its password is stale.
  const withoutLogin = settings[setting]?.replace(/\/\/[^/]*@/, '//');
  return withoutLogin !== undefined && (lastPort === undefined || withoutLogin !== store.url(lastPort));
}

async function usersOwnUrl({ setting, ping }: Store, { settings, dir }: StartContext): Promise<string | undefined> {
  if (!isUsersOwn(setting, settings, dir)) return undefined;
  await ping(settings[setting]!).catch((error: Error) => {
    throw new Error(`${setting}: ${error.message}\nStart that server, or unset ${setting} to get one.`);
  });
  return settings[setting];
}

async function choosePort(store: Store, { dir, progress }: StartContext): Promise<number> {
  const usualPort = store.firstPort + (parseInt(dir.fingerprint.slice(0, 6), 16) % PORT_RANGE);
  const port = await servers.freePort([dir.addresses.read()[store.portKey] ?? usualPort, usualPort]);
  progress(`Starting ${store.program.title} on port ${port}`);
  return port;
}

function makerOfData(dir: DataDir): servers.DataMaker | undefined {
  if (!existsSync(join(dir.path, 'mongo'))) return undefined;
  const recorded = dir.makers.read().mongo;
  const log = join(dir.logs, 'mongo.log');
  if (recorded || !existsSync(log)) return recorded;
  // Release 0.1.0 kept no record, but its log begins with the version.
  const [, major, minor] = /"buildInfo":\{"version":"(\d+)\.(\d+)/.exec(readFileSync(log, 'utf8')) ?? [];
  return major ? { path: '', version: [Number(major), Number(minor)] } : undefined;
}
