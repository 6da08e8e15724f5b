import { hash, randomBytes } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import type { Model, QueryFilter, UpdateQuery } from 'mongoose';
import { isDuplicateKey } from '#platform';
import { forbidden, notFound, Problem } from '../http/problem.js';
import { SETTINGS, type Settings } from '../settings.js';
import { newId } from '../stores/new-id.js';
import { defaultProfile } from './default-profile.js';
import { KeyHolders } from './key-holders.js';
import { type Principal, principalOf } from './principal.js';
import { type Pairing, type StoredKey, type User, USER_MODEL } from './user.schema.js';

const MAX_KEYS = 50;
const MAX_NAME_LENGTH = 200;
/** A key's last use is noted this seldom, so that a request costs no write. */
const USE_NOTED_MS = 3600_000;

const HAS_ROOM = { [`keys.${MAX_KEYS - 1}`]: { $exists: false } };

export type UserFields = Partial<Omit<User, '_id' | 'keys' | 'pairing' | 'createdAt' | 'tenant'>> & {
  tenant?: string | null;
};

/** A user as another system names them. */
export type Subject = Pick<User, 'name' | 'tenant'> & { externalId: string };

export interface NewKey {
  apiKey: string;
  stored: StoredKey;
}

// A key is 256 random bits, so a slow password hash would add nothing.
const hashOf = (apiKey: string): string => hash('sha256', apiKey);

type KeyFields = Pick<StoredKey, 'scopes' | 'binding' | 'name' | 'device' | 'makerIds'>;

export const keyOf = (bits: Buffer): string => `tl_${bits.toString('base64url')}`;

export function newKey(
  { scopes, binding, name, device, makerIds }: KeyFields = {},
  bits: Buffer = randomBytes(32),
): NewKey {
  const apiKey = keyOf(bits);
  const fields = { scopes, binding, name, device, makerIds };
  return {
    apiKey,
    stored: { id: newId(), hash: hashOf(apiKey), hint: apiKey.slice(-4), ...fields, createdAt: new Date() },
  };
}

/** A key that a user makes with another. Makers that have ended are left out, which bounds the list. */
export function keyMadeWith({ keys }: User, maker: StoredKey, fields: KeyFields, bits?: Buffer): NewKey {
  const standing = (maker.makerIds ?? []).filter((id) => keys.some((key) => key.id === id));
  return newKey({ ...fields, makerIds: [...standing, maker.id] }, bits);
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

  /** For a user whose id is settled beforehand. If they exist, they stay as they are. */
  async insertOnce({ _id, ...user }: User): Promise<void> {
    await this.users.updateOne({ _id }, { $setOnInsert: user }, { upsert: true });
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
    if (!user) return null;
    const key = user.keys.find((each) => each.hash === keyHash)!;
    this.noteUse(user._id, key);
    const principal = principalOf(user, key);
    return principal && { ...principal, keyId: key.id };
  }

  findByPairing(codeHash: string): Promise<User | null> {
    return this.users.findOne({ 'pairing.hash': codeHash, 'pairing.expiresAt': { $gt: new Date() } }).lean();
  }

  async setPairing(id: string, pairing: Pairing): Promise<void> {
    await this.users.updateOne({ _id: id }, { $set: { pairing } });
  }

  /** One write ends the code and adds the key, so of two who hold the code, one gets a key. */
  async spendPairing({ _id, pairing, keys }: User, key: StoredKey): Promise<void> {
    if (keys.length >= MAX_KEYS) throw tooManyKeys();
    const unspent = { _id, 'pairing.hash': pairing!.hash, 'keys.id': pairing!.keyId, ...HAS_ROOM };
    await this.users.updateOne(unspent, { $unset: { pairing: true }, $push: { keys: key } });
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

  /** With a `makerId`, only while that key stands, so that a request which races its revocation gains nothing. */
  async addKey(id: string, key: StoredKey, makerId?: string): Promise<void> {
    const filter = { _id: id, ...HAS_ROOM, ...(makerId && { 'keys.id': makerId }) };
    if ((await this.users.updateOne(filter, { $push: { keys: key } })).matchedCount) return;
    const { keys } = await this.get(id);
    throw makerId && !keys.some((each) => each.id === makerId)
      ? forbidden('This key has been revoked.')
      : tooManyKeys();
  }

  /** Only that key ends: a phone stays signed in when the laptop that added it is signed out. */
  async revokeOwnKey(id: string, keyId: string): Promise<void> {
    const unbound = { id: keyId, binding: { $exists: false } };
    await this.changeKeys({ _id: id, keys: { $elemMatch: unbound } }, { $pull: { keys: { id: keyId } } });
  }

  /**
   * One write, so that there is no moment with both keys or neither. With no replacement, it revokes. The keys that stem
   * from it end too, or a leaked key would live on in them.
   */
  async replaceKey(id: string, keyId: string, replacement: StoredKey | null): Promise<void> {
    const line = { $concatArrays: [['$$this.id'], { $ifNull: ['$$this.makerIds', []] }] };
    const stays = { $not: { $in: [{ $literal: keyId }, line] } };
    const added = { $literal: replacement ? [new this.users({ keys: [replacement] }).toObject().keys[0]] : [] };
    const keys = { $concatArrays: [{ $filter: { input: '$keys', cond: stays } }, added] };
    await this.changeKeys({ _id: id, 'keys.id': keyId }, [{ $set: { keys } }]);
  }

  private async changeKeys(filter: QueryFilter<User>, change: UpdateQuery<User>): Promise<void> {
    const { matchedCount } = await this.users.updateOne(filter, change, { updatePipeline: true });
    await this.holders.forgetAll();
    if (!matchedCount) throw notFound('key');
  }

  /** `key` is the cached one. The request neither waits for this write nor fails with it. */
  private noteUse(userId: string, key: StoredKey): void {
    if (Date.now() - (key.usedAt ?? key.createdAt).getTime() < USE_NOTED_MS) return;
    key.usedAt = new Date();
    const change = { $set: { 'keys.$.usedAt': key.usedAt } };
    this.users.updateOne({ _id: userId, 'keys.id': key.id }, change).catch(() => undefined);
  }
}

const tooManyKeys = (): Problem =>
  new Problem(409, 'too_many_keys', `A user may have ${MAX_KEYS} keys. Revoke one first.`);

function found(user: User | null): User {
  if (!user) throw notFound('user');
  return user;
}

function refuseTakenExternalId(error: unknown): never {
  throw isDuplicateKey(error)
    ? new Problem(409, 'external_id_taken', 'Another user of the same tenant has this externalId.')
    : error;
}
