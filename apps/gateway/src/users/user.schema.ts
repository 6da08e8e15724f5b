import { Schema } from 'mongoose';
import type { MigrationStep } from '#platform';

export const SCOPES = ['read', 'write', 'add'] as const;

export type Scope = (typeof SCOPES)[number];

export const FULL_SCOPES: Scope[] = ['read', 'write'];

/** What ties a key or token, and the runs and files that it makes, to one agent and context. */
export interface Binding {
  /** A digest of the other fields. Keys with the same one reach the same runs and files. */
  id: string;
  tenant?: string;
  agent?: string;
  /** As JSON text, since it may hold keys that MongoDB refuses. */
  context?: string;
}

/** With neither, a key or token may do all that its user may. */
export interface Limits {
  scopes?: Scope[];
  binding?: Binding;
}

export interface StoredKey extends Limits {
  id: string;
  hash: string;
  /** The key's last characters, by which its holder can tell it from others. */
  hint: string;
  name?: string;
  /** It went straight to one device, and nobody has a copy. */
  device?: true;
  /** For a key that the user made: the key that made it, and those from which that one stems. */
  makerIds?: string[];
  createdAt: Date;
  usedAt?: Date;
}

/** A code that gives one more device a key. */
export interface Pairing {
  hash: string;
  /** The key that asked for it. */
  keyId: string;
  expiresAt: Date;
}

export interface User {
  _id: string;
  name: string;
  externalId?: string;
  tenant?: string;
  timeZone: string;
  locale: string;
  currency: string;
  /** The toolsets that this user gets. Null means all. */
  toolsets: string[] | null;
  roles: string[];
  keys: StoredKey[];
  pairing?: Pairing;
  createdAt: Date;
}

export const LIMITS_FIELDS = {
  scopes: { type: [String], default: undefined },
  binding: new Schema<Binding>({ id: String, tenant: String, agent: String, context: String }, { _id: false }),
};

const keySchema = new Schema<StoredKey>(
  {
    id: String,
    hash: String,
    hint: String,
    ...LIMITS_FIELDS,
    name: String,
    device: Boolean,
    makerIds: { type: [String], default: undefined },
    createdAt: Date,
    usedAt: Date,
  },
  { _id: false },
);

/** MongoDB indexes a missing tenant as null, so the users who have none count as one tenant. */
const BY_EXTERNAL_ID = { externalId: 1, tenant: 1 } as const;
const UNIQUE_WHERE_SET = { unique: true, partialFilterExpression: { externalId: { $exists: true } } } as const;

const userSchema = new Schema<User>(
  {
    _id: String,
    name: { type: String, required: true },
    externalId: String,
    tenant: String,
    timeZone: { type: String, required: true },
    locale: { type: String, required: true },
    currency: { type: String, required: true },
    toolsets: { type: [String], default: null },
    roles: [String],
    keys: [keySchema],
    pairing: new Schema<Pairing>({ hash: String, keyId: String, expiresAt: Date }, { _id: false }),
    createdAt: { type: Date, required: true },
  },
  { versionKey: false },
)
  .index({ 'keys.hash': 1 })
  .index({ 'pairing.hash': 1 }, { sparse: true })
  .index(BY_EXTERNAL_ID, { ...UNIQUE_WHERE_SET })
  .index({ tenant: 1, _id: 1 });

export const USER_MODEL = { name: 'User', collection: 'users', schema: userSchema };

/** Release 0.1 had no roles, and until tenants came an `externalId` was unique among all users. */
export const USERS_TO_FORMAT_2: MigrationStep = {
  to: 2,
  name: 'give users roles and tenants',
  async run({ connection }) {
    const users = connection.db!.collection('users');
    await users.updateMany({ roles: { $exists: false } }, { $set: { roles: [] } });
    await users.createIndex(BY_EXTERNAL_ID, UNIQUE_WHERE_SET);
    if (await users.indexExists('externalId_1')) await users.dropIndex('externalId_1');
  },
};
