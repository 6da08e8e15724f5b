import type { INestApplicationContext } from '@nestjs/common';
import { ModulesContainer } from '@nestjs/core';
import type { Untyped } from '../declare/tool.js';
import { appUnderTest } from '../module/app-host.js';
import { Host } from '../module/host.js';
import { startExecutor } from '../module/run-executor.js';
import { ScriptedModel } from '../scripted-model/scripted-model.js';
import { Ticker } from '../timed/ticker.js';
import type { Toolset } from '../toolset.js';
import { type Surroundings, TestConversation, type TestUser } from './conversation.js';
import { GatewayApi } from './gateway-api.js';
import { type GatewayProcess, startGatewayProcess } from './gateway-process.js';

/** Makes a Nest app, or a testing module, that imports `TallylineModule`. */
type CreateApp = () => Promise<INestApplicationContext>;

type CloseLater = (close: () => Promise<unknown>) => unknown;

export interface TestGatewayOptions {
  /** The gateway's settings. With `MONGO_URL` and `REDIS_URL`, it uses those servers and starts none. */
  settings?: Record<string, string | number | boolean | undefined>;
}

export interface TestGateway {
  url: string;
  /** The container that holds the tools and their providers. */
  app: INestApplicationContext;
  /** For runs that the test starts through `url`. */
  model: ScriptedModel;
  /** A conversation of a new user. */
  conversation(user?: TestUser): Promise<TestConversation>;
  /** A request with the admin token. Gives the answer's body. */
  admin(method: string, path: string, body?: object): Promise<Untyped>;
  /** Runs each `@Every` method, and the sends, retries and look-ups that are due at `now`. */
  tick(now?: Date): Promise<void>;
  /** Stops everything, the app included, and removes what Tallyline stored. */
  close(): Promise<void>;
}

/**
 * Runs tools in this process, behind a real gateway whose model is scripted. The gateway comes from the `tallyline`
 * package, and gets an empty MongoDB and Redis. It takes no setting from the environment, which may name real stores.
 */
export async function testGateway(tools: Toolset | CreateApp, options: TestGatewayOptions = {}): Promise<TestGateway> {
  if (typeof tools !== 'function' && typeof tools?.name !== 'string') {
    throw new Error('testGateway takes a toolset, or a function such as () => NestFactory.create(AppModule).');
  }
  const closers: (() => Promise<unknown>)[] = [];
  const close = async (): Promise<void> => {
    const closeLatest = closers.pop();
    if (closeLatest) await closeLatest().finally(close);
  };

  try {
    const model = await ScriptedModel.start();
    closers.push(() => model.close());
    const given = Object.entries(options.settings ?? {}).map(([name, value]) => [name, String(value ?? '')]);
    const gateway = await startGatewayProcess({
      RATE_LIMIT_PER_MINUTE: '0',
      ...Object.fromEntries(given),
      ...{ OPENAI_BASE_URL: model.baseUrl, OPENAI_API_KEY: 'none', OPENAI_MODEL: 'scripted' },
    });
    closers.push(gateway.stop);
    const app = await serve(tools, gateway, (closer) => closers.push(closer));

    const api = new GatewayApi(gateway.url, gateway.adminToken);
    const around = { api, model, inTurn: oneAtATime() };
    return {
      ...{ url: gateway.url, app, model, close },
      conversation: async (user = {}) => new TestConversation(around, await api.signUp(user)),
      admin: (...request) => api.admin(...request),
      tick: (now = new Date()) => app.get(Ticker, { strict: false }).tick(now),
    };
  } catch (error) {
    await close();
    throw error;
  }
}

async function serve(
  tools: Toolset | CreateApp,
  { stores }: GatewayProcess,
  closeLater: CloseLater,
): Promise<INestApplicationContext> {
  if (typeof tools !== 'function') {
    const executor = await startExecutor(tools, { LOG_LEVEL: process.env.LOG_LEVEL ?? 'error', ...stores }, 'test');
    closeLater(executor.close);
    return executor.app;
  }
  const app = await appUnderTest.run({ ...stores, EXECUTOR_HEALTH_PORT: '' }, tools);
  closeLater(() => app.close());
  // Checked before `init`, from which on an app that was made earlier would take calls from its own stores.
  if (hostIn(app)?.settings.NAMESPACE !== stores.NAMESPACE) {
    throw new Error('The function that testGateway is given must itself create an app that imports TallylineModule.');
  }
  await app.init();
  return app;
}

/** An app of `NestFactory` ends the process when `get` finds nothing, so its modules are searched instead. */
function hostIn(app: INestApplicationContext): Host | undefined {
  const modules = [...app.get(ModulesContainer).values()];
  return modules.map(({ providers }) => providers.get(Host)?.instance as Host | undefined).find(Boolean);
}

function oneAtATime(): Surroundings['inTurn'] {
  let last: Promise<unknown> = Promise.resolve();
  return (action) => {
    const result = last.then(action);
    last = result.catch(() => undefined);
    return result;
  };
}
