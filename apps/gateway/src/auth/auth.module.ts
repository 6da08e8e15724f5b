import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { UsersModule } from '../users/users.module.js';
import { AuthGuard } from './auth.guard.js';
import { Credentials } from './credentials.js';

@Module({
  imports: [UsersModule],
  providers: [Credentials, { provide: APP_GUARD, useClass: AuthGuard }],
})
export class AuthModule {}
