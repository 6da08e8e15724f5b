import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { UsersModule } from '../users/users.module.js';
import { MeController } from './me.controller.js';

@Module({ imports: [AgentsModule, LimitsModule, UsersModule], controllers: [MeController] })
export class MeModule {}
