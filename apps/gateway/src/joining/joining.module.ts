import { Module } from '@nestjs/common';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { RunsModule } from '../runs/index.js';
import { UsersModule } from '../users/users.module.js';
import { JoiningController } from './joining.controller.js';
import { Pairings } from './pairings.js';
import { SignUps } from './sign-ups.js';

@Module({
  imports: [CatalogueModule, LimitsModule, RunsModule, UsersModule],
  controllers: [JoiningController],
  providers: [Pairings, SignUps],
})
export class JoiningModule {}
