import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { AuthModule } from '../auth/auth.module.js';
import { CatalogueModule } from '../catalogue/catalogue.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { RunsModule } from '../runs/index.js';
import { UsersModule } from '../users/users.module.js';
import { ErasureController } from './erasure.controller.js';
import { ERASURE_MODEL, Erasures } from './erasures.js';

@Module({
  imports: [
    MongooseModule.forFeature([ERASURE_MODEL]),
    AuthModule,
    CatalogueModule,
    LimitsModule,
    RunsModule,
    UsersModule,
  ],
  controllers: [ErasureController],
  providers: [Erasures],
})
export class ErasureModule {}
