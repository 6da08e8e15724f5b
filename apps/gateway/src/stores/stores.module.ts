import { type DynamicModule, Module, type OnModuleInit } from '@nestjs/common';
import { getConnectionToken, InjectConnection } from '@nestjs/mongoose';
import type { Connection } from 'mongoose';
import { CallSecrets, EventLog, FileStore, type Logger, Payloads, RunFlags } from '#platform';
import { SETTINGS, type Settings } from '../settings.js';
import { Chores } from './chores.js';
import { type Connections, LOG, REDIS, SHARED, SUBSCRIBER, WORKER_REDIS } from './connections.js';

/** Offers the settings, the log and each store to every module. Features register their own Mongoose models. */
@Module({})
export class StoresModule implements OnModuleInit {
  constructor(@InjectConnection() private readonly mongo: Connection) {}

  static of(settings: Settings, log: Logger, connections: Connections): DynamicModule {
    const { mongo, shared, redis, workerRedis, subscriber } = connections;
    const providers = [
      { provide: SETTINGS, useValue: settings },
      { provide: LOG, useValue: log },
      { provide: getConnectionToken(), useValue: mongo },
      { provide: SHARED, useValue: shared },
      { provide: FileStore, useValue: shared.files },
      { provide: Payloads, useValue: shared.payloads },
      { provide: REDIS, useValue: redis },
      { provide: WORKER_REDIS, useValue: workerRedis },
      { provide: SUBSCRIBER, useValue: subscriber },
      { provide: EventLog, useValue: new EventLog(redis, settings) },
      { provide: RunFlags, useValue: new RunFlags(redis, settings) },
      { provide: CallSecrets, useValue: new CallSecrets(redis, settings) },
      Chores,
    ];
    return { module: StoresModule, global: true, providers, exports: providers };
  }

  /** Unique indexes are what refuse a repeated request, so the gateway takes none until every index exists. */
  async onModuleInit(): Promise<void> {
    await Promise.all(Object.values(this.mongo.models).map((model) => model.init()));
  }
}
