import { type CanActivate, createParamDecorator, type ExecutionContext } from '@nestjs/common';
import { Injectable, UnauthorizedException } from '@nestjs/common';
import { DataSource } from 'typeorm';
import { Account } from './account.entity.js';

@Injectable()
export class LoginGuard implements CanActivate {
  constructor(private readonly db: DataSource) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest();
    const { login } = request.session;
    request.account = login && (await this.db.manager.findOneBy(Account, { login }));
    if (!request.account) throw new UnauthorizedException('Log in first.');
    return true;
  }
}

/** The account that `LoginGuard` found. */
export const LoggedIn = createParamDecorator((_data, context) => context.switchToHttp().getRequest().account);
