import { type DynamicModule, Module } from '@nestjs/common';
import type { Logger } from '#platform';
import { AdminModule } from './admin/admin.module.js';
import { AuthModule } from './auth/auth.module.js';
import { CompletionsModule } from './completions/completions.module.js';
import { ConversationsModule } from './conversations/conversations.module.js';
import { ErasureModule } from './erasure/erasure.module.js';
import { FilesModule } from './files/files.module.js';
import { HealthModule } from './health/health.module.js';
import { JoiningModule } from './joining/joining.module.js';
import { McpModule } from './mcp/mcp.module.js';
import { MeModule } from './me/me.module.js';
import { OutcomesModule } from './outcomes/outcomes.module.js';
import { RunsModule } from './runs/index.js';
import type { Settings } from './settings.js';
import type { Connections } from './stores/connections.js';
import { StoresModule } from './stores/stores.module.js';
import { UiModule } from './ui/ui.module.js';

@Module({})
export class GatewayModule {
  static of(settings: Settings, log: Logger, connections: Connections): DynamicModule {
    return {
      module: GatewayModule,
      imports: [
        StoresModule.of(settings, log, connections),
        // Before AuthModule, so that an outage is answered before any key is looked up.
        HealthModule,
        AuthModule,
        RunsModule,
        ConversationsModule,
        CompletionsModule,
        UiModule,
        McpModule,
        MeModule,
        JoiningModule,
        FilesModule,
        ErasureModule,
        OutcomesModule,
        AdminModule,
      ],
    };
  }
}
