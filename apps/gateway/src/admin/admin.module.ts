import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { AuthModule } from '../auth/auth.module.js';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { RunsModule } from '../runs/index.js';
import { UsersModule } from '../users/users.module.js';
import { KeysController } from './keys.controller.js';
import { MetricsController } from './metrics.controller.js';
import { TenantsController } from './tenants.controller.js';
import { TokensController } from './tokens.controller.js';
import { ToolsetsController } from './toolsets.controller.js';
import { UsageController } from './usage.controller.js';
import { UsersController } from './users.controller.js';

@Module({
  imports: [AgentsModule, AuthModule, CatalogueModule, LimitsModule, RunsModule, UsersModule],
  controllers: [
    UsersController,
    KeysController,
    TokensController,
    TenantsController,
    UsageController,
    ToolsetsController,
    MetricsController,
  ],
})
export class AdminModule {}
