import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type Server } from 'node:net';
import { join } from 'node:path';
import { parseEnv, promisify } from 'node:util';
import { gunzipSync } from 'node:zlib';
import mongoose from 'mongoose';
import { isPortFree, mongoUrl, pingRedis, redisUrl } from '../../apps/cli/src/servers/index.js';
import {
  Api,
  freePort,
  removeDir,
  ROOT,
  Service,
  sharedStores,
  Tallyline,
  temporaryDir,
  uniqueNamespace,
  User,
  waitFor,
} from '../support/index.js';

let cwd: string;
const commands: Tallyline[] = [];
const squatters: Server[] = [];

function tallyline(args: string[], env = {}) {
  const command = new Tallyline(args, { cwd, env: { TZ: 'Asia/Shanghai', LANG: 'zh_CN.UTF-8', ...env } });
  commands.push(command);
  return command;
}

async function start(env = {}, ...flags: string[]) {
  const command = tallyline(['start', ...flags], { PORT: String(await freePort()), ...env });
  const [, url, key] = await command.printed(/(http\S+)\/#key=(\S+)[^]*curl .*\n/);
  return Object.assign(command, { url, user: new User(url, key, '') });
}

async function occupy(port: number) {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  squatters.push(server);
  await once(server, 'listening');
}

const addresses = () => JSON.parse(readFileSync(join(cwd, '.data/addresses.json'), 'utf8'));
async function inMongo<T>(
  work: (client: mongoose.mongo.MongoClient) => Promise<T>,
  url = addresses().storeEnv.MONGO_URL,
) {
  const client = await mongoose.mongo.MongoClient.connect(url);
  return work(client).finally(() => client.close());
}

const arePortsFree = ({ gatewayPort, mongoPort, redisPort } = addresses()) =>
  Promise.all([gatewayPort, mongoPort, redisPort].map((port) => isPortFree(port)));

async function cleanUp() {
  await Promise.all(commands.splice(0).map((command) => command.signal('SIGTERM')));
  squatters.splice(0).forEach((server) => server.close());
  removeDir(cwd);
}

// Each start takes seconds, so these follow one data folder through its life, in order.
describe('on one data folder', () => {
  let running: Awaited<ReturnType<typeof start>>;
  const amounts = async () => (await running.user.items()).map((item) => item.amount);

  beforeAll(async () => {
    cwd = temporaryDir();
    running = await start();
  });
  afterAll(cleanUp);

  it('prints a curl line that records an entry', async () => {
    const [line] = await running.printed(/curl .*/);
    const { stdout } = await promisify(execFile)('sh', ['-c', line], { env: { PATH: process.env.PATH } });
    expect(JSON.parse(stdout).status).toBe('completed');
    expect(await amounts()).toEqual([35]);
  });

  it("makes a local user in the machine's zone, language and currency", async () => {
    const me = await running.user.ok('GET', '/v1/me');
    expect(me).toMatchObject({ externalId: 'local', timeZone: 'Asia/Shanghai', locale: 'zh-CN', currency: 'CNY' });
  });

  it('prints a password that opens Bull Board, and keeps its secrets private', async () => {
    const [, password] = await running.printed(/password (\w+)/);
    const authorization = `Basic ${btoa(`admin:${password}`)}`;
    expect((await new Api(running.url).get('/admin/queues', { authorization })).status).toBe(200);
    expect(statSync(join(cwd, '.data/secrets.json')).mode & 0o777).toBe(0o600);
  });

  it('lets nobody into the stores without their passwords, which are in no command line, log or open file', async () => {
    const { mongoPort, redisPort, storeEnv } = addresses();
    const reading = inMongo(
      (client) => client.db('tallyline_ledger').collection('items').findOne(),
      mongoUrl(mongoPort),
    );
    await expect(reading).rejects.toThrow('requires authentication');
    await expect(pingRedis(redisUrl(redisPort))).rejects.toThrow('NOAUTH');

    const files = readdirSync(join(cwd, '.data'), { recursive: true, encoding: 'utf8' })
      .filter((name) => !name.startsWith('mongo/'))
      .map((name) => join(cwd, '.data', name))
      .filter((path) => statSync(path).isFile() && (path.endsWith('.log') || statSync(path).mode & 0o077));
    const commandLines = (await promisify(execFile)('ps', ['-A', '-ww', '-o', 'args'])).stdout;
    const exposed = [running.stdout, commandLines, ...files.map((path) => readFileSync(path, 'utf8'))].join();
    const secrets = [storeEnv.MONGO_URL, storeEnv.REDIS_URL].map((url) => new URL(url).password);
    secrets.push(readFileSync(join(cwd, '.data/mongo.key'), 'utf8'));
    expect(secrets.filter((secret) => exposed.includes(secret))).toEqual([]);
  });

  it('gives its settings to a command, or to a file that it makes private', async () => {
    const shown = await tallyline(['env', 'sh', '-c', 'echo "$REDIS_URL"; exit 7']).ended;
    expect(shown).toMatchObject({ code: 7, stdout: `${addresses().storeEnv.REDIS_URL}\n` });
    const main = [process.execPath, join(ROOT, 'dist/apps/cli/src/main.js')];
    await promisify(execFile)('sh', ['-c', 'umask 022; "$0" "$1" env > saved.env', ...main], {
      cwd,
      env: { PATH: process.env.PATH },
    });
    expect(statSync(join(cwd, 'saved.env')).mode & 0o777).toBe(0o600);
  });

  it('is found by the other commands, with no settings', async () => {
    expect((await tallyline(['chat', '查一下汇总']).ended).stdout).toContain('支出 ¥35');
    expect((await tallyline(['users', 'list']).ended).stdout).toContain('Local user');
  });

  it('gives its secrets to no other gateway', async () => {
    const TALLYLINE_URL = `http://127.0.0.1:${await freePort()}`;
    expect((await tallyline(['users', 'list'], { TALLYLINE_URL }).ended).stderr).toContain('Set ADMIN_TOKEN');
  });

  it('refuses a second start, and points to the first', async () => {
    const second = await tallyline(['start'], { PORT: String(await freePort()) }).ended;
    expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`already running at ${running.url}`) });
    expect(await amounts()).toEqual([35]);
  });

  it('starts a crashed MongoDB again', async () => {
    process.kill(Number(readFileSync(join(cwd, '.data/mongo/mongod.lock'), 'utf8')), 'SIGKILL');
    await running.printed(/MongoDB ended \(SIGKILL\)/);
    expect(await waitFor('the ledger', amounts, 90_000)).toEqual([35]);
  });

  it('starts straight after a kill -9, with the same key, ports and data, even with `env` saved in .env', async () => {
    const { stdout: saved } = await tallyline(['env']).ended;
    expect(parseEnv(saved)).toMatchObject({ MONGO_URL: expect.any(String), REDIS_URL: expect.any(String) });
    writeFileSync(join(cwd, '.env'), saved);
    await running.signal('SIGKILL');

    running = await start({ PORT: new URL(running.url).port });
    expect((await tallyline(['env']).ended).stdout).toBe(saved);
    expect(await amounts()).toEqual([35]);
    writeFileSync(join(cwd, '.env'), '');
  });

  it('is backed up while it runs, but not restored', async () => {
    expect((await tallyline(['backup', 'saved']).ended).stdout).toMatch(/Backed up \d+ documents/);
    await running.user.ok('POST', '/v1/tools/create_item', { category: '餐饮', amount: 7, title: 'after the backup' });
    expect((await tallyline(['backup', 'saved']).ended).stderr).toContain('exists already');
    expect((await tallyline(['restore', 'saved']).ended).stderr).toContain('Stop it');
  });

  it('stops everything on Ctrl-C', async () => {
    expect((await running.signal('SIGINT')).code).toBe(0);
    expect(await arePortsFree()).toEqual([true, true, true]);
    expect((await tallyline(['env']).ended).stderr).toContain('Nothing is running');
  });

  it('restores a backup, keeps the data that it replaces, and changes nothing for a damaged one', async () => {
    writeFileSync(join(cwd, 'damaged'), readFileSync(join(cwd, 'saved')).subarray(0, -100));
    expect((await tallyline(['restore', 'damaged']).ended).stderr).toContain('not a whole backup');
    expect(readdirSync(join(cwd, '.data/backups'))).toEqual(['daily']);

    const { stdout } = await tallyline(['restore', 'saved']).ended;
    const [, DATA_DIR] = /is now in (.*)\nRestored/.exec(stdout)!;
    expect((await tallyline(['backup', 'replaced'], { DATA_DIR }).ended).code).toBe(0);
    expect(gunzipSync(readFileSync(join(cwd, 'replaced'))).includes('after the backup')).toBe(true);
  });

  it('moves the stores when their ports are taken, and replaces lost passwords, a dead key and a damaged Redis log', async () => {
    await Promise.all([occupy(addresses().mongoPort), occupy(addresses().redisPort)]);
    writeFileSync(join(cwd, '.data/secrets.json'), JSON.stringify({ apiKey: 'revoked' }));
    mkdirSync(join(cwd, '.data/redis/appendonlydir'));
    writeFileSync(join(cwd, '.data/redis/appendonlydir/appendonly.aof.manifest'), 'damaged');
    running = await start();
    expect(await amounts()).toEqual([35]);
  });

  it("removes an erased user's words from the oplog at the next start", async () => {
    const { id } = JSON.parse((await tallyline(['users', 'add', 'Leaver', '--json']).ended).stdout);
    await tallyline(['users', 'erase', id, '--yes']).ended;
    const traces = () =>
      inMongo((client) => client.db('local').collection('oplog.rs').countDocuments({ 'o.name': 'Leaver' }));
    expect(await traces()).toBe(1);
    await running.signal('SIGKILL');
    running = await start();
    expect([await traces(), await amounts()]).toEqual([0, [35]]);
  });

  it('serves the tickets example alone with --no-ledger, and speaks of no money', async () => {
    await running.signal('SIGINT');
    running = await start({}, '--no-ledger');
    const toolsets = async () => (await running.user.ok('GET', '/v1/tools')).tools.map((tool: any) => tool.toolset);
    expect(await toolsets()).toEqual([]);
    const args = [join(ROOT, 'scripts/start-tickets.mjs')];
    const spec = { name: 'tickets', command: process.execPath, args, cwd, env: {}, logFile: join(cwd, 'tickets.log') };
    const tickets = await new Service({ ...spec, isReady: async () => (await toolsets()).length > 0 }).start();
    const called = await tallyline(['tools', 'call', 'create_ticket', '{"title": "The printer jams"}']).ended;
    await tickets.stop();
    expect([called.code, new Set(await toolsets())]).toEqual([0, new Set(['tickets'])]);

    const [chat, doctor] = [await tallyline(['chat', 'Hello']).ended, await tallyline(['doctor']).ended];
    expect(doctor.stdout).toMatch(/✓ Tools.*\n✗ Model .*OPENAI_/);
    expect(running.stdout + chat.stdout + chat.stderr + doctor.stdout).not.toMatch(/ledger|phrasebook|CNY|账|午饭/i);
  });

  it.each([
    ['gateway', 'runs'],
    ['ledger', 'items'],
  ])("brings the ledger back, and copies the %s's older data before it migrates it", async (database, _id) => {
    const { modifiedCount } = await inMongo((client) =>
      client
        .db(`tallyline_${database}`)
        .collection<any>('formats')
        .updateOne({ _id }, { $set: { version: 1 } }),
    );
    expect(modifiedCount).toBe(1);
    await running.signal('SIGINT');

    running = await start();
    const [, DATA_DIR] = await running.printed(/Copying it first to (.*before-upgrade[\w.-]*)/);
    expect(await amounts()).toEqual([35]);
    expect((await tallyline(['backup', database], { DATA_DIR }).ended).code).toBe(0);
    const atVersion1 = Buffer.from(mongoose.mongo.BSON.serialize({ _id, version: 1 }).subarray(4, -1));
    expect(gunzipSync(readFileSync(join(cwd, database))).includes(atVersion1)).toBe(true);
  });
});

describe('on a new folder', () => {
  beforeEach(() => void (cwd = temporaryDir()));
  afterEach(cleanUp);

  const givenStores = () => ({ ...sharedStores(), NAMESPACE: uniqueNamespace() });
  const failedStart = async (env: object) => {
    const { code, stderr } = await tallyline(['start'], { PORT: String(await freePort()), ...env }).ended;
    expect(code).toBe(1);
    return stderr;
  };

  it('uses the stores and token that it is given, has tools as soon as it answers, and prints no token', async () => {
    const ADMIN_TOKEN = 'chosen-by-the-operator-0123456789abcdef';
    const PORT = String(await freePort());
    const starting = start({ ...givenStores(), ADMIN_TOKEN, PORT });
    const user = await waitFor('the gateway', () => new Api(`http://127.0.0.1:${PORT}`, ADMIN_TOKEN).signUp(), 100_000);
    expect(await user.items()).toEqual([]);
    expect((await starting).stdout).not.toContain(ADMIN_TOKEN);
    expect(existsSync(join(cwd, '.data/mongo'))).toBe(false);
  });

  it('starts nothing when PORT is taken', async () => {
    const port = await freePort();
    await occupy(port);
    expect(await failedStart({ PORT: String(port) })).toContain(`PORT: another program is using port ${port}`);
    expect(existsSync(join(cwd, '.data/mongo'))).toBe(false);
  });

  it('names a store that does not answer', async () => {
    const REDIS_URL = `redis://127.0.0.1:${await freePort()}`;
    expect(await failedStart({ ...givenStores(), REDIS_URL })).toMatch(/^REDIS_URL: .*ECONNREFUSED/);
  });

  it("names a bad setting, its own or the gateway's", async () => {
    expect(await failedStart({ PORT: 'eighty' })).toContain('PORT: must be a number');
    expect(await failedStart({ ...givenStores(), MAX_TOOL_ROUNDS: 'many' })).toContain('MAX_TOOL_ROUNDS');
  });

  it('stops on Ctrl-C while it is still starting', async () => {
    const port = await freePort();
    const command = tallyline(['start'], { PORT: String(port) });
    await command.printed(/Starting the gateway/);
    expect((await command.signal('SIGINT')).code).toBe(0);
    expect(await arePortsFree({ ...addresses(), gatewayPort: port })).toEqual([true, true, true]);
  });
});
