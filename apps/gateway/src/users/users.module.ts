import { Module } from '@nestjs/common';
import { MongooseModule } from '@nestjs/mongoose';
import { KeyHolders } from './key-holders.js';
import { USER_MODEL } from './user.schema.js';
import { Users } from './users.js';

@Module({
  imports: [MongooseModule.forFeature([USER_MODEL])],
  providers: [KeyHolders, Users],
  exports: [KeyHolders, Users],
})
export class UsersModule {}
