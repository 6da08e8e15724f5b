import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { RunsModule } from '../runs/index.js';
import { ChatRuns } from './chat-runs.js';
import { CompletionsController } from './completions.controller.js';
import { InlineFiles } from './inline-files.js';
import { ChatModels } from './models.js';

@Module({
  imports: [AgentsModule, CatalogueModule, LimitsModule, RunsModule],
  controllers: [CompletionsController],
  providers: [ChatModels, ChatRuns, InlineFiles],
  exports: [ChatModels, InlineFiles],
})
export class CompletionsModule {}
