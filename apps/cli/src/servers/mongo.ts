import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import mongoose, { type mongo } from 'mongoose';
import { LOOPBACK } from './ports.js';
import type { Program } from './program.js';
import { downloadMongo } from './releases.js';
import { newSecret, writePrivately } from './secrets.js';
import { Service } from './service.js';

export const MONGO: Program = {
  title: 'MongoDB',
  binary: 'mongod',
  // conda-forge's 8.0 and 8.3 are debug builds, several times slower.
  condaSpec: 'mongodb=7.0',
  versions: { pattern: /db version v(\d+)\.(\d+)/, oldest: [7, 0] },
  download: downloadMongo,
  advice: `Do one of these, then start again:
  - Put mongod 7.0 or later on PATH: https://www.mongodb.com/docs/manual/administration/install-community/
  - Install micromamba, which Tallyline then uses: https://mamba.readthedocs.io/
  - Set MONGO_URL to a replica set that you already have.`,
};

const REPLICA_SET = 'tallyline';
const USER = 'tallyline';
const NOT_YET_INITIALIZED = 94;

export interface LocalMongo {
  binary: string;
  /** Its data goes in `mongo` under this folder. */
  dir: string;
  port: number;
  /** Only the tests' empty servers go without one. */
  password?: string;
}

export const mongoUrl = (port: number, password?: string): string =>
  `mongodb://${password ? `${USER}:${password}@` : ''}${LOOPBACK}:${port}/?directConnection=true`;

/** A replica set of one, since transactions need a replica set. */
export function mongoService(server: LocalMongo): Service {
  const args = [
    // The default oplog would take a twentieth of the disk.
    ...['--replSet', REPLICA_SET, '--oplogSize', '512'],
    // There is no other member to hand over to.
    ...['--setParameter', 'shutdownTimeoutMillisForSignaledShutdown=0'],
  ];
  return mongod(server, args, async (client) => {
    const admin = client.db('admin');
    if (!(await makePrimary(admin, server.port))) return false;
    if (server.password) await setPassword(admin, server.password);
    return true;
  });
}

/**
 * Drops the oplog, which a replica set member refuses to do, by serving the data without a replica set. The set is
 * made anew at the next `mongoService`. The server must have stopped cleanly: after a crash, the latest writes are
 * only in the oplog.
 */
export const oplogDropper = (server: LocalMongo): Service =>
  mongod(server, [], (client) => client.db('local').dropDatabase());

/** Rejects with the reason when MongoDB does not answer. */
export async function pingMongo(url: string): Promise<void> {
  const client = await mongoose.mongo.MongoClient.connect(url, { serverSelectionTimeoutMS: 5_000 });
  await client.close();
}

/** The service is ready once `prepare`, which is given full rights, returns true. */
function mongod(
  { binary, dir, port, password }: LocalMongo,
  args: string[],
  prepare: (client: mongo.MongoClient) => Promise<boolean>,
): Service {
  const [dbPath, keyFile] = [join(dir, 'mongo'), join(dir, 'mongo.key')];
  mkdirSync(dbPath, { recursive: true, mode: 0o700 });
  if (password && !existsSync(keyFile)) writePrivately(keyFile, newSecret());
  // A key file turns authentication on, and is the password of the built-in user `__system`. That user works whatever
  // users the data has, so the server is never open to others, not even until its first user is made.
  const login = password && {
    auth: { username: '__system', password: readFileSync(keyFile, 'utf8') },
    authSource: 'local',
  };
  return new Service({
    name: MONGO.title,
    command: binary,
    args: [
      ...['--dbpath', dbPath, '--bind_ip', LOOPBACK, '--port', String(port), '--nounixsocket', '--quiet'],
      // The default cache would take half of the memory, and the log of slow queries would quote users' words.
      ...['--wiredTigerCacheSizeGB', '1', '--slowOpSampleRate', '0'],
      ...(password ? ['--keyFile', keyFile, '--setParameter', 'enableLocalhostAuthBypass=false'] : []),
      ...args,
    ],
    logFile: join(dir, 'logs', 'mongo.log'),
    // After a fatal error it logs some forty lines about shutting down.
    cause: /"s":"[FE]"/,
    async isReady() {
      const client = new mongoose.mongo.MongoClient(mongoUrl(port), { ...login, serverSelectionTimeoutMS: 250 });
      try {
        // Another server may have taken the port since it was chosen, and must not be changed.
        const { parsed } = await client.db('admin').command({ getCmdLineOpts: 1 });
        return parsed.storage?.dbPath === dbPath && (await prepare(client));
      } finally {
        await client.close();
      }
    },
  });
}

/** Takes the next step towards being primary, and tells whether the server is. */
async function makePrimary(admin: mongo.Db, port: number): Promise<boolean> {
  if ((await admin.command({ hello: 1 })).isWritablePrimary) return true;
  const host = `${LOOPBACK}:${port}`;
  const wanted = { _id: REPLICA_SET, version: 1, members: [{ _id: 0, host }] };
  try {
    const { config } = await admin.command({ replSetGetConfig: 1 });
    // The set knows its member by address, so after a change of port the server no longer finds itself in it.
    if (config.members[0].host !== host) await admin.command({ replSetReconfig: wanted, force: true });
  } catch (error) {
    if ((error as { code?: number }).code !== NOT_YET_INITIALIZED) throw error;
    await admin.command({ replSetInitiate: wanted });
  }
  return false;
}

async function setPassword(admin: mongo.Db, pwd: string): Promise<void> {
  const { users } = await admin.command({ usersInfo: USER });
  const command = users.length ? 'updateUser' : 'createUser';
  await admin.command({ [command]: USER, pwd, roles: ['root'], writeConcern: { w: 'majority' } });
}
