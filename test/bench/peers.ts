import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { freePort, Service, startScratchPostgres } from '../../apps/cli/src/servers/index.js';
import { Api, User } from '../support/api.js';
import { cleanEnvironment } from '../support/environment.js';
import { MODELS, type Stack } from '../support/index.js';
import { type Figure, median, repeatedly, scriptOneWrite, takeTurn } from './measure.js';

const PEERS_DIR = join(import.meta.dirname, 'peers');
const AT_ONCE = 32;
const SLOW_MODEL_MS = 500;
const PASSES = 3;

type Pass = Record<'aloneMs' | 'perSecond' | 'slowModelMs', number>;

/** The same turn on Tallyline, LangGraph, DBOS and a bare loop, with one scripted model and the same Node settings. */
export async function benchPeers(stack: Stack): Promise<Figure[]> {
  execSync('npm install --no-package-lock --ignore-scripts --silent', { cwd: PEERS_DIR, stdio: 'inherit' });
  const postgres = await startScratchPostgres();
  const services: Service[] = [];
  const startPeer = async (name: string) => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const service = new Service({
      name,
      command: process.execPath,
      args: ['--no-memory-reducer', '--import', join(PEERS_DIR, 'tune.mjs'), join(PEERS_DIR, `${name}.mjs`)],
      cwd: stack.dir,
      env: {
        ...cleanEnvironment(),
        ...stack.env,
        OPENAI_MODEL: MODELS[0]!,
        PORT: String(port),
        POSTGRES_URL: postgres.url,
      },
      logFile: join(stack.dir, `${name}.log`),
      isReady: async () => (await new Api(url).get('/')).status === 200,
    });
    services.push(service);
    await service.start();
    return [new User(url, 'none', name)];
  };

  try {
    const users = await Promise.all(Array.from({ length: AT_ONCE }, () => stack.signUp()));
    const [ours, graph, dbos, bare] = await inTurns(stack, [
      users,
      await startPeer('langgraph'),
      await startPeer('dbos'),
      await startPeer('bare-loop'),
    ]);
    const ratio = (what: string, value: number, target?: Figure['target']) => ({ what, value, unit: '×', target });
    return [
      ...figuresOf('Tallyline', ours!),
      ...figuresOf('LangGraph', graph!),
      ...figuresOf('DBOS', dbos!),
      ...figuresOf('A bare loop', bare!),
      ratio('A turn alone, against LangGraph', ours!.aloneMs / graph!.aloneMs, { atMost: 1 }),
      ratio('Turns a second, against LangGraph', ours!.perSecond / graph!.perSecond, { atLeast: 1.5 }),
      ratio('Turns a second, against DBOS', ours!.perSecond / dbos!.perSecond),
      ratio('With the slow model, against the bare loop', ours!.slowModelMs / bare!.slowModelMs, { atMost: 1.03 }),
    ];
  } finally {
    await Promise.all(services.map((service) => service.kill()));
    await postgres.remove();
  }
}

/** Each runtime's medians. They take turns, so that a noisy minute falls on all of them. */
async function inTurns(stack: Stack, runtimes: User[][]): Promise<Pass[]> {
  const turns = (users: User[], count: number, width: number, modelMs = 0) => {
    scriptOneWrite(stack, modelMs);
    return repeatedly(count, width, (n) => takeTurn(users[n % users.length]!));
  };
  for (const users of runtimes) await turns(users, 300, AT_ONCE);

  const passes = runtimes.map((): Pass[] => []);
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [index, users] of runtimes.entries()) {
      passes[index]!.push({
        aloneMs: (await turns(users, 100, 1)).medianMs,
        perSecond: (await turns(users, 400, AT_ONCE)).perSecond,
        slowModelMs: (await turns(users, 6, 2, SLOW_MODEL_MS)).medianMs,
      });
    }
  }
  return passes.map((own) => {
    const of = (figure: keyof Pass) => median(own.map((pass) => pass[figure]));
    return { aloneMs: of('aloneMs'), perSecond: of('perSecond'), slowModelMs: of('slowModelMs') };
  });
}

const figuresOf = (name: string, { aloneMs, perSecond, slowModelMs }: Pass): Figure[] => [
  { what: `${name}: a turn alone`, value: aloneMs, unit: 'ms' },
  { what: `${name}: turns at ${AT_ONCE} at once`, value: perSecond, unit: 'a second' },
  { what: `${name}: a turn with a ${SLOW_MODEL_MS} ms model`, value: slowModelMs, unit: 'ms' },
];
