import { Injectable } from '@nestjs/common';
import { Problem } from '../http/problem.js';
import type { User } from '../users/user.schema.js';
import { Users } from '../users/users.js';
import { Issuer } from './issuer.js';
import { TOKEN_PREFIX, Tokens } from './tokens.js';

const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/** Turns a key, token or JWT into its user. A revoked one stops at once on every gateway. */
@Injectable()
export class Credentials {
  constructor(
    private readonly users: Users,
    private readonly tokens: Tokens,
    private readonly issuer: Issuer,
  ) {}

  async userOf(bearer: string | undefined): Promise<User> {
    if (!bearer) throw new Problem(401, 'unauthorized', 'Send your key as "Authorization: Bearer <key>".');
    if (JWT.test(bearer)) return this.users.findOrCreate(await this.issuer.subjectOf(bearer));
    const user = await (bearer.startsWith(TOKEN_PREFIX) ? this.holderOf(bearer) : this.users.findByKey(bearer));
    if (!user) throw new Problem(401, 'unauthorized', 'This key or token is unknown, or has been revoked.');
    return user;
  }

  private async holderOf(token: string): Promise<User | null> {
    const userId = await this.tokens.holderOf(token);
    return userId ? this.users.find(userId) : null;
  }
}
