import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, Response } from 'express';
import { SETTINGS, type Settings } from '../settings.js';
import { ACCESS, type Access } from './access.js';
import { bearerOf, requireAdmin } from './admin-token.js';
import { Credentials } from './credentials.js';

@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly credentials: Credentials,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.reflector.getAllAndOverride<Access | undefined>(ACCESS, [
      context.getHandler(),
      context.getClass(),
    ]);
    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    if (access === 'user') http.getResponse<Response>().locals.user = await this.credentials.userOf(bearerOf(request));
    else if (access !== 'anyone') requireAdmin(request, this.settings.ADMIN_TOKEN);
    return true;
  }
}
