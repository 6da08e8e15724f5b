import { applyDecorators, createParamDecorator, type ExecutionContext, SetMetadata } from '@nestjs/common';
import { ApiBearerAuth } from '@nestjs/swagger';
import type { Response } from 'express';
import type { Principal } from '../users/principal.js';

export const ACCESS = 'tallyline:access';
export const READERS_TOO = 'tallyline:readers-too';
export const ADDERS_TOO = 'tallyline:adders-too';
export const BOUND_KEYS_TOO = 'tallyline:bound-keys-too';

export type Access = 'anyone' | 'user' | 'admin';

export const ForAnyone = (): ClassDecorator & MethodDecorator => SetMetadata(ACCESS, 'anyone');

export const ForUsers = (): ClassDecorator & MethodDecorator =>
  applyDecorators(SetMetadata(ACCESS, 'user'), ApiBearerAuth('user'));

/** Lets a read-only key use a route that is not a GET. The route must then refuse writes by itself. */
export const ReadersToo = (): ClassDecorator & MethodDecorator => SetMetadata(READERS_TOO, true);

/** Lets in a key that may only add, which every other route refuses. The route's answer must tell it nothing stored. */
export const AddersToo = (): MethodDecorator => SetMetadata(ADDERS_TOO, true);

/**
 * Lets in a key or token that is bound to an agent or a context, which every other route refuses. The route must then
 * reach runs and files only through the caller's `Principal`.
 */
export const BoundKeysToo = (): ClassDecorator & MethodDecorator => SetMetadata(BOUND_KEYS_TOO, true);

/** The default, for a route with no decorator. */
export const ForAdmin = (): ClassDecorator & MethodDecorator =>
  applyDecorators(SetMetadata(ACCESS, 'admin'), ApiBearerAuth('admin'));

/** The user whose key opened a `@ForUsers()` route. */
export const Caller = createParamDecorator(
  (_data: unknown, context: ExecutionContext) =>
    context.switchToHttp().getResponse<Response>().locals.user as Principal,
);
