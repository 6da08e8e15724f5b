import { promisify } from 'node:util';
import {
  type DynamicModule,
  type FactoryProvider,
  Module,
  type ModuleMetadata,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
  type Provider,
} from '@nestjs/common';
import { DiscoveryModule, ModulesContainer } from '@nestjs/core';
import { StartupError } from '#platform';
import type { PlainTool, Untyped } from '../declare/tool.js';
import { CallRunner } from '../execute/call-runner.js';
import { Invoker } from '../execute/invoker.js';
import { NamePublisher } from '../execute/name-publisher.js';
import { RunningCalls } from '../execute/running-calls.js';
import { Attempts } from '../external/attempts.js';
import { ExternalCalls } from '../external/external-calls.js';
import { OutboxRelay } from '../store/outbox-relay.js';
import { Ticker } from '../timed/ticker.js';
import type { Toolset } from '../toolset.js';
import { Announcer } from '../transport/announcer.js';
import { JobProcessor } from '../transport/job-processor.js';
import { Presence } from '../transport/presence.js';
import { UserSlots } from '../transport/user-slots.js';
import { appHost, type TallylineOptions } from './app-host.js';
import { Executor } from './executor.js';
import { Host } from './host.js';
import { StoresModule } from './stores.module.js';
import { ToolRegistry } from './tool-registry.js';

/** Nest needs these before it makes any provider, so a factory cannot give them. */
const STATIC_OPTIONS = ['models', 'providers', 'imports'] as const;

type FactoryOptions = Omit<TallylineOptions, 'tools' | (typeof STATIC_OPTIONS)[number]> & { tools?: PlainTool[] };

export interface TallylineAsyncOptions extends Pick<Toolset, 'models'> {
  imports?: ModuleMetadata['imports'];
  inject?: FactoryProvider['inject'];
  useFactory(...injected: Untyped[]): FactoryOptions | Promise<FactoryOptions>;
}

/** The executor: it finds the tools in its container, announces them, and runs their calls. */
@Module({
  imports: [DiscoveryModule],
  providers: [
    Announcer,
    Attempts,
    CallRunner,
    Executor,
    ExternalCalls,
    Invoker,
    JobProcessor,
    NamePublisher,
    OutboxRelay,
    Presence,
    RunningCalls,
    Ticker,
    ToolRegistry,
    UserSlots,
  ],
})
export class TallylineModule implements OnApplicationBootstrap, OnModuleDestroy {
  constructor(
    private readonly executor: Executor,
    private readonly host: Host,
    modules: ModulesContainer,
  ) {
    const [own, ...others] = [...modules.values()].filter(({ metatype }) => metatype === TallylineModule);
    if (others.length > 0) throw new StartupError('An app serves one toolset, so import TallylineModule only once.');
    // Nest orders lifecycle hooks by distance from the root. This makes the executor start last and stop first,
    // so that a call never meets a provider that is not ready or already closed.
    own!.distance = -1;
  }

  /** Serves the `@Tool()` methods of an app's own providers, from its start to its shutdown. */
  static forRoot(options: TallylineOptions): DynamicModule {
    return executorModule({ provide: Host, useFactory: () => appHost(options) }, options);
  }

  static forRootAsync({ imports, inject, useFactory, models }: TallylineAsyncOptions): DynamicModule {
    const makeHost = async (...injected: unknown[]): Promise<Host> => {
      const options: TallylineOptions = await useFactory(...injected);
      const host = appHost(options);
      const hasClass = options.tools?.some((each) => typeof each === 'function');
      const late = hasClass ? 'tools' : STATIC_OPTIONS.find((field) => options[field]);
      if (!late) return host;
      throw new StartupError(
        `"${late}" comes too late from useFactory. List classes in the app's own modules, and put "models" beside useFactory.`,
      );
    };
    return executorModule({ provide: Host, useFactory: makeHost, inject }, { models }, imports);
  }

  async onApplicationBootstrap(): Promise<void> {
    const { transport, kind } = this.host;
    await this.executor.start();
    // A microservice starts its transport itself. Another kind of app does not know of it.
    if (kind === 'app') await promisify(transport.listen.bind(transport))();
  }

  onModuleDestroy(): Promise<void> {
    return this.executor.drain();
  }
}

/** Holds what the toolset itself lists. It is global, so that its providers reach the modules that it imports. */
@Module({})
class ToolsetModule {}

/** `host` provides `Host`, and may inject from `hostImports`. */
export function executorModule(
  host: Provider,
  toolset: Partial<Toolset>,
  hostImports?: ModuleMetadata['imports'],
): DynamicModule {
  const { tools, models, providers = [], imports } = toolset;
  const classes = [tools].flat().filter((each) => typeof each === 'function');
  const own = {
    module: ToolsetModule,
    global: true,
    imports,
    providers: [...classes, ...providers],
    exports: providers,
  };
  return { module: TallylineModule, imports: [StoresModule.forRoot(host, models, hostImports), own] };
}
