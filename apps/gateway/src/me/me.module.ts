import { Module } from '@nestjs/common';
import { AgentsModule } from '../agents/agents.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { UsersModule } from '../users/users.module.js';
import { BackupController } from './backup.controller.js';
import { MeController } from './me.controller.js';
import { OwnKeysController } from './own-keys.controller.js';

@Module({
  imports: [AgentsModule, LimitsModule, UsersModule],
  controllers: [MeController, OwnKeysController, BackupController],
})
export class MeModule {}
