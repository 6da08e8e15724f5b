import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { MongooseModule } from '@nestjs/mongoose';
import { UsersModule } from '../users/users.module.js';
import { AuthGuard } from './auth.guard.js';
import { Credentials } from './credentials.js';
import { Issuer } from './issuer.js';
import { OpenResponses } from './open-responses.js';
import { TOKEN_MODEL, Tokens } from './tokens.js';

@Module({
  imports: [MongooseModule.forFeature([TOKEN_MODEL]), UsersModule],
  providers: [Credentials, Issuer, OpenResponses, Tokens, { provide: APP_GUARD, useClass: AuthGuard }],
  exports: [Tokens],
})
export class AuthModule {}
