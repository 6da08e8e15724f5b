import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem.js';
import type { User } from '../users/user.schema.js';
import { Users } from '../users/users.js';

/** Turns a bearer token into its user. Nothing is cached, so a revoked key stops at once on every gateway. */
@Injectable()
export class Credentials {
  constructor(private readonly users: Users) {}

  async userOf(bearer: string | undefined): Promise<User> {
    if (!bearer) throw new Problem(401, 'unauthorized', 'Send your key as "Authorization: Bearer <key>".');
    const user = await this.users.findByKey(bearer);
    if (!user) throw new Problem(401, 'unauthorized', 'This key is unknown, or has been revoked.');
    return user;
  }
}
