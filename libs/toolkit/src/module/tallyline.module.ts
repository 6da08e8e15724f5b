import { type DynamicModule, Module, type OnApplicationBootstrap, type Provider } from '@nestjs/common';
import { DiscoveryModule } from '@nestjs/core';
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
import { Executor } from './executor.js';
import { StoresModule } from './stores.module.js';
import { ToolRegistry } from './tool-registry.js';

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
export class TallylineModule implements OnApplicationBootstrap {
  constructor(private readonly executor: Executor) {}

  onApplicationBootstrap(): Promise<void> {
    return this.executor.start();
  }
}

/** Holds what the toolset itself lists. It is global, so that its providers reach the modules that it imports. */
@Module({})
class ToolsetModule {}

/** `host` provides `Host`. */
export function executorModule(host: Provider, toolset: Partial<Toolset>): DynamicModule {
  const { tools = [], models, providers = [], imports } = toolset;
  const own = { module: ToolsetModule, global: true, imports, providers: [...tools, ...providers], exports: providers };
  return { module: TallylineModule, imports: [StoresModule.forRoot(host, models), own] };
}
