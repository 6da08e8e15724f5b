import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { LimitsModule } from '../limits/limits.module.js';
import { KeyHolders } from './key-holders.js';
import { KeysController } from './keys.controller.js';
import { MeController } from './me.controller.js';
import { USER_MODEL } from './user.schema.js';
import { UsersController } from './users.controller.js';
import { Users } from './users.js';

@Module({
  imports: [MongooseModule.forFeature([USER_MODEL]), LimitsModule],
  controllers: [UsersController, KeysController, MeController],
  providers: [KeyHolders, Users],
  exports: [KeyHolders, Users],
})
export class UsersModule {}
