import {
  type DynamicModule,
  type FactoryProvider,
  Module,
  type OnApplicationShutdown,
  type Provider,
} from '@nestjs/common';
import { getConnectionToken, getModelToken, type ModelDefinition, MongooseModule } from '@nestjs/mongoose';
import type { Redis } from 'ioredis';
import type { Connection } from 'mongoose';
import * as platform from '#platform';
import { openPostgresStore } from '../postgres/postgres-store.js';
import { Sql } from '../postgres/sql.js';
import { openMongoStore } from '../store/mongo-store.js';
import { TransactionalStore } from '../store/transactional-store.js';
import { CONNECTION_NAME, Host, IDENTITY, LOG, REDIS, SETTINGS, SHARED, TOOLSET, WORKER_REDIS } from './host.js';

export const CONNECTION = getConnectionToken(CONNECTION_NAME);

type Token = FactoryProvider['provide'];

/** A provider that is made from the host, and from any further dependencies. */
const fromHost = (
  provide: Token,
  useFactory: (host: Host, ...more: never[]) => unknown,
  ...more: Token[]
): FactoryProvider => ({
  provide,
  useFactory,
  inject: [Host, ...more],
});

const STORES = [
  fromHost(TOOLSET, ({ toolset }) => toolset),
  fromHost(SETTINGS, ({ settings }) => settings),
  fromHost(LOG, ({ log }) => log),
  fromHost(IDENTITY, ({ identity }) => identity),
  fromHost(REDIS, (host) => openRedis(host, { patient: false })),
  fromHost(WORKER_REDIS, (host) => openRedis(host, { patient: true })),
  fromHost(CONNECTION, openDatabase),
  fromHost(SHARED, ({ settings }, own: Connection) => platform.openSharedDatabase(own, settings), CONNECTION),
  fromHost(TransactionalStore, openStore, CONNECTION),
  fromHost(Sql, (_host, store: TransactionalStore) => store.sql ?? NO_SQL, TransactionalStore),
  ...[platform.EventLog, platform.CallSecrets, platform.RunFlags].map((Store) =>
    fromHost(Store, ({ settings }, redis: Redis) => new Store(redis, settings), REDIS),
  ),
];

/**
 * An executor's connections, and the toolset's models. It is global, so that any provider can inject a model or `Sql`,
 * and so that Nest shuts it down after every other module.
 */
@Module({})
export class StoresModule implements OnApplicationShutdown {
  constructor(private readonly host: Host) {}

  static forRoot(
    host: Provider,
    models: ModelDefinition[] = [],
    imports: DynamicModule['imports'] = [],
  ): DynamicModule {
    const modelNames = models.flatMap((model) => [model, ...(model.discriminators ?? [])]).map(({ name }) => name);
    const aliases = modelNames.map((name) => ({
      provide: getModelToken(name),
      useExisting: getModelToken(name, CONNECTION_NAME),
    }));
    const providers = [host, ...STORES, ...aliases];
    return {
      module: StoresModule,
      global: true,
      imports: [MongooseModule.forFeature(models, CONNECTION_NAME), ...imports],
      providers,
      exports: providers,
    };
  }

  onApplicationShutdown(): Promise<void> {
    return this.host.close();
  }
}

async function openRedis(host: Host, options: { patient: boolean }): Promise<Redis> {
  return host.closeLater(await platform.connectRedis(host.settings, host.log, options), (redis) => redis.disconnect());
}

async function openDatabase(host: Host): Promise<Connection> {
  const { toolset, settings, identity, log } = host;
  const names = { database: toolset.name, appName: identity.family + identity.id };
  const connection = host.closeLater(await platform.connectMongo(settings, names, log), (open) => open.close());
  const formats = { ...toolset.formats, receipts: { version: 1 } };
  await platform.checkFormats(connection, formats, { log, mayBegin: settings.MIGRATE });
  return connection;
}

async function openStore(host: Host, connection: Connection): Promise<TransactionalStore> {
  const { toolset, settings, identity, log, kind } = host;
  const store = toolset.postgres
    ? await openPostgresStore(toolset.postgres, identity, log, kind === 'test' ? settings.NAMESPACE : undefined)
    : await openMongoStore(connection, identity);
  return host.closeLater(store, (open) => open.close?.());
}

const needsPostgres = (): Promise<never> => Promise.reject(new Error('Sql needs a toolset that has "postgres".'));
const NO_SQL: Sql = { query: needsPostgres, transaction: needsPostgres };
