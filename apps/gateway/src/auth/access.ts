import { applyDecorators, createParamDecorator, type ExecutionContext, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { Response } from 'express';
import type { User } from '../users/user.schema.js';

export const ACCESS = 'tallyline:access';

export type Access = 'anyone' | 'user' | 'admin';

export const ForAnyone = (): ClassDecorator & MethodDecorator => SetMetadata(ACCESS, 'anyone');

export const ForUsers = (): ClassDecorator & MethodDecorator =>
  applyDecorators(SetMetadata(ACCESS, 'user'), ApiBearerAuth('user'));

/** Also what a route with no mark gets. */
export const ForAdmin = (): ClassDecorator & MethodDecorator =>
  applyDecorators(SetMetadata(ACCESS, 'admin'), ApiBearerAuth('admin'));

/** The user whose key opened a `@ForUsers()` route. */
export const Caller = createParamDecorator(
  (_data: unknown, context: ExecutionContext) => context.switchToHttp().getResponse<Response>().locals.user as User,
);
