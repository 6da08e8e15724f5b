import { hash, randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { type Model, Schema } from 'mongoose';
import { Problem } from '../http/problem.js';
import { KeyHolders } from '../users/key-holders.js';
import { type Limits, LIMITS_FIELDS } from '../users/user.schema.js';

export const TOKEN_PREFIX = 'tlt_';

/** An expired token is kept this long, so that its holder is told to get a new one. */
const KEPT_SECONDS = 86_400;

interface StoredToken extends Limits {
  /** The token's hash. */
  _id: string;
  userId: string;
  expiresAt: Date;
}

export const TOKEN_MODEL = {
  name: 'Token',
  collection: 'tokens',
  schema: new Schema<StoredToken>(
    {
      _id: String,
      userId: { type: String, index: true },
      ...LIMITS_FIELDS,
      expiresAt: { type: Date, expires: KEPT_SECONDS },
    },
    { versionKey: false },
  ),
};

export const tokenExpired = (): Problem => new Problem(401, 'token_expired', 'This token has expired. Get a new one.');

/** Short-lived tokens. They are stored and not signed, so gateways share no secret, and a deleted one stops working. */
@Injectable()
export class Tokens {
  constructor(
    @InjectModel(TOKEN_MODEL.name) private readonly tokens: Model<StoredToken>,
    private readonly holders: KeyHolders,
  ) {}

  async mint(userId: string, seconds: number, limits: Limits): Promise<{ token: string; expiresAt: Date }> {
    const token = TOKEN_PREFIX + randomBytes(32).toString('base64url');
    const expiresAt = new Date(Date.now() + seconds * 1000);
    await this.tokens.insertOne({ _id: hash('sha256', token), userId, ...limits, expiresAt });
    return { token, expiresAt };
  }

  async find(token: string): Promise<StoredToken | null> {
    const stored = await this.tokens.findById(hash('sha256', token)).lean();
    if (stored && stored.expiresAt.getTime() <= Date.now()) throw tokenExpired();
    return stored;
  }

  async revokeAllOf(userId: string): Promise<void> {
    await this.tokens.deleteMany({ userId });
    await this.holders.forgetAll();
  }
}
