import { Injectable } from '@nestjs/common';
import { invalidRequest, Problem } from '../http/problem.js';
import { type Principal, principalOf } from '../users/principal.js';
import { type Subject, Users } from '../users/users.js';
import { refusal } from './claims.js';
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

  async userOf(bearer: string | undefined): Promise<Principal> {
    if (!bearer) throw new Problem(401, 'unauthorized', 'Send your key as "Authorization: Bearer <key>".');
    if (JWT.test(bearer)) return this.userOfJwt(bearer);
    const user = await this.holderOf(bearer);
    if (!user) throw new Problem(401, 'unauthorized', 'This key or token is unknown, or has been revoked.');
    return user;
  }

  /** The caller has checked the admin token. */
  async onBehalfOf(subject: Subject): Promise<Principal> {
    const user = await this.users.findOrCreate(subject, () => {
      throw invalidRequest('Tenant is required, since the user with this externalId has one.');
    });
    return { ...user, viaAdmin: true };
  }

  /** Only its issuer can revoke a JWT. A token that has merely expired may finish its open request. */
  async isRevoked(bearer: string): Promise<boolean> {
    if (JWT.test(bearer)) return false;
    return this.holderOf(bearer).then(
      (user) => !user,
      (error: unknown) => (error instanceof Problem ? false : Promise.reject(error)),
    );
  }

  private async userOfJwt(jwt: string): Promise<Principal> {
    const { roles, ...subject } = await this.issuer.subjectOf(jwt);
    // Where tokens name no tenant, the admin may have given the user one.
    const user = await this.users.findOrCreate(subject, ([only, another]) => {
      if (another) throw refusal('users of several tenants have its "sub", and JWT_TENANT_CLAIM is not set');
      return only!;
    });
    return { ...user, roles: roles ?? user.roles };
  }

  private async holderOf(bearer: string): Promise<Principal | null> {
    if (!bearer.startsWith(TOKEN_PREFIX)) return this.users.findByKey(bearer);
    const token = await this.tokens.find(bearer);
    const user = token && (await this.users.find(token.userId));
    return user && principalOf(user, token);
  }
}
