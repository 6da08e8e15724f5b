import { type CanActivate, type ExecutionContext, Inject, Injectable } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import type { Request, Response } from 'express';
import { forbidden, mayOnlyRead } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { ACCESS, type Access, ADDERS_TOO, BOUND_KEYS_TOO, READERS_TOO } from './access.js';
import { bearerOf, requireAdmin } from './admin-token.js';
import { Credentials } from './credentials.js';
import { ON_BEHALF_OF, subjectIn } from './on-behalf-of.js';
import { OpenResponses } from './open-responses.js';

const READING_METHODS = ['GET', 'HEAD'];

@Injectable()
export class AuthGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly credentials: Credentials,
    private readonly responses: OpenResponses,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = this.markOf<Access>(context, ACCESS);
    if (access === 'user') await this.admitUser(context);
    else if (access !== 'anyone') requireAdmin(context.switchToHttp().getRequest<Request>(), this.settings.ADMIN_TOKEN);
    return true;
  }

  private async admitUser(context: ExecutionContext): Promise<void> {
    const http = context.switchToHttp();
    const [request, response] = [http.getRequest<Request>(), http.getResponse<Response>()];
    if (request.get(ON_BEHALF_OF) !== undefined) {
      requireAdmin(request, this.settings.ADMIN_TOKEN);
      response.locals.user = await this.credentials.onBehalfOf(subjectIn(request));
      return;
    }
    const bearer = bearerOf(request);
    const user = await this.credentials.userOf(bearer);
    response.locals.user = user;
    if (user.readOnly && !READING_METHODS.includes(request.method) && !this.markOf(context, READERS_TOO))
      throw mayOnlyRead();
    if (user.addOnly && !this.markOf(context, ADDERS_TOO))
      throw forbidden('This key may only add. Send its text to POST /v1/capture.');
    if (user.binding && !this.markOf(context, BOUND_KEYS_TOO))
      throw forbidden('This key or token is bound to an agent or a context, so it may only hold conversations.');
    this.responses.add(response, bearer!);
  }

  private markOf<T>(context: ExecutionContext, key: string): T | undefined {
    return this.reflector.getAllAndOverride<T | undefined>(key, [context.getHandler(), context.getClass()]);
  }
}
