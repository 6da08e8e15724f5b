import { hash, randomBytes } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model } from 'mongoose';
import { isDuplicateKey } from '#platform';
import { notFound, Problem } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { newId } from '../stores/new-id.js';
import { defaultProfile } from './default-profile.js';
import { KeyHolders } from './key-holders.js';
import { type Principal, principalOf } from './principal.js';
import { type Limits, type StoredKey, type User, USER_MODEL } from './user.schema.js';

const MAX_KEYS = 50;
const MAX_NAME_LENGTH = 200;

export type UserFields = Partial<Omit<User, '_id' | 'keys' | 'createdAt' | 'tenant'>> & { tenant?: string | null };

/** A user as another system names them. */
export type Subject = Pick<User, 'name' | 'tenant'> & { externalId: string };

export interface NewKey {
  apiKey: string;
  stored: StoredKey;
}

// A key is 256 random bits, so a slow password hash would add nothing.
const hashOf = (apiKey: string): string => hash('sha256', apiKey);

export function newKey({ scopes, binding }: Limits = {}): NewKey {
  const apiKey = `tl_${randomBytes(32).toString('base64url')}`;
  return {
    apiKey,
    stored: { id: newId(), hash: hashOf(apiKey), hint: apiKey.slice(-4), scopes, binding, createdAt: new Date() },
  };
}

@Injectable()
export class Users {
  constructor(
    @InjectModel(USER_MODEL.name) private readonly users: Model<User>,
    private readonly holders: KeyHolders,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  async create(fields: UserFields, keys: StoredKey[]): Promise<User> {
    const user = await this.users
      .create({
        ...fields,
        _id: newId(),
        tenant: fields.tenant ?? undefined,
        ...defaultProfile(fields, this.settings),
        keys,
        createdAt: new Date(),
      })
      .catch(refuseTakenExternalId);
    return user.toObject();
  }

  async get(id: string): Promise<User> {
    return found(await this.find(id));
  }

  find(id: string): Promise<User | null> {
    return this.users.findById(id).lean();
  }

  /**
   * With no `tenant`, it prefers a user who has none. Failing that, `choose` is given up to two who have one.
   * If two requests create the same user at once, the unique index refuses one, which then finds the other's.
   */
  async findOrCreate(subject: Subject, choose: (inTenants: User[]) => User): Promise<User> {
    const { externalId, tenant } = subject;
    const filter = { externalId, ...(tenant && { tenant }) };
    const known = await this.users.find(filter).sort({ externalId: 1, tenant: 1 }).limit(2).lean();
    if (known[0]) return known[0].tenant === tenant ? known[0] : choose(known);
    return this.create({ ...subject, name: subject.name.slice(0, MAX_NAME_LENGTH) }, []).catch((error: unknown) => {
      if (error instanceof Problem && error.code === 'external_id_taken') return this.findOrCreate(subject, choose);
      throw error;
    });
  }

  async findByKey(apiKey: string): Promise<Principal | null> {
    const keyHash = hashOf(apiKey);
    const user = await this.holders.holderOf(keyHash, () => this.users.findOne({ 'keys.hash': keyHash }).lean());
    return (
      user &&
      principalOf(
        user,
        user.keys.find((key) => key.hash === keyHash)!,
      )
    );
  }

  list({ externalId, tenant }: Pick<User, 'externalId' | 'tenant'>, after = '', limit = 1): Promise<User[]> {
    const filter = { ...(externalId !== undefined && { externalId }), ...(tenant && { tenant }), _id: { $gt: after } };
    return this.users.find(filter).sort({ _id: 1 }).limit(limit).lean();
  }

  async update(id: string, { tenant, ...fields }: UserFields): Promise<User> {
    const change =
      tenant === null ? { $set: fields, $unset: { tenant: true as const } } : { $set: { ...fields, tenant } };
    const update = this.users.findByIdAndUpdate(id, change, { returnDocument: 'after' });
    const user = found(await update.lean().catch(refuseTakenExternalId));
    await this.holders.forgetAll();
    return user;
  }

  async remove(id: string): Promise<void> {
    await this.users.deleteOne({ _id: id });
    await this.holders.forgetAll();
  }

  async addKey(id: string, key: StoredKey): Promise<void> {
    const hasRoom = { _id: id, [`keys.${MAX_KEYS - 1}`]: { $exists: false } };
    if ((await this.users.updateOne(hasRoom, { $push: { keys: key } })).matchedCount) return;
    await this.get(id);
    throw new Problem(409, 'too_many_keys', `A user may have ${MAX_KEYS} keys. Revoke one first.`);
  }

  /** One write, so that there is no moment with both keys or neither. With no replacement, it revokes. */
  async replaceKey(id: string, keyId: string, replacement: StoredKey | null): Promise<void> {
    const change = replacement ? { $set: { 'keys.$': replacement } } : { $pull: { keys: { id: keyId } } };
    const { matchedCount } = await this.users.updateOne({ _id: id, 'keys.id': keyId }, change);
    await this.holders.forgetAll();
    if (!matchedCount) throw notFound('key');
  }
}

function found(user: User | null): User {
  if (!user) throw notFound('user');
  return user;
}

function refuseTakenExternalId(error: unknown): never {
  throw isDuplicateKey(error)
    ? new Problem(409, 'external_id_taken', 'Another user of the same tenant has this externalId.')
    : error;
}
