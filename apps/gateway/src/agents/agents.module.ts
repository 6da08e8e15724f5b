import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { AgentsController } from './agents.controller.js';
import { AGENT_MODEL, Agents } from './agents.js';

@Module({
  imports: [MongooseModule.forFeature([AGENT_MODEL]), CatalogueModule],
  controllers: [AgentsController],
  providers: [Agents],
  exports: [Agents],
})
export class AgentsModule {}
