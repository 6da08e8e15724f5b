import { Schema } from 'mongoose';
import type { MigrationStep } from '#platform';

export const SCOPES = ['read', 'write'] as const;

export type Scope = (typeof SCOPES)[number];

export interface StoredKey {
  id: string;
  hash: string;
  /** The key's last characters, by which its holder can tell it from others. */
  hint: string;
  /** Left out, the key may do all that its user may. */
  scopes?: Scope[];
  createdAt: Date;
}

export interface User {
  _id: string;
  name: string;
  externalId?: string;
  timeZone: string;
  locale: string;
  currency: string;
  /** The toolsets that this user gets. Null means all. */
  toolsets: string[] | null;
  roles: string[];
  keys: StoredKey[];
  createdAt: Date;
}

/** A user, as the key or token of one request lets them act. */
export interface Principal extends User {
  readOnly?: true;
}

export const principalOf = (user: User, scopes?: Scope[]): Principal =>
  scopes && !scopes.includes('write') ? { ...user, readOnly: true } : user;

const keySchema = new Schema<StoredKey>(
  { id: String, hash: String, hint: String, scopes: { type: [String], default: undefined }, createdAt: Date },
  { _id: false },
);

const userSchema = new Schema<User>(
  {
    _id: String,
    name: { type: String, required: true },
    externalId: { type: String, unique: true, sparse: true },
    timeZone: { type: String, required: true },
    locale: { type: String, required: true },
    currency: { type: String, required: true },
    toolsets: { type: [String], default: null },
    roles: [String],
    keys: [keySchema],
    createdAt: { type: Date, required: true },
  },
  { versionKey: false },
).index({ 'keys.hash': 1 });

export const USER_MODEL = { name: 'User', collection: 'users', schema: userSchema };

/** Release 0.1 had no roles. */
export const USERS_TO_FORMAT_2: MigrationStep = {
  to: 2,
  name: 'give users roles',
  async run({ connection }) {
    await connection.db!.collection('users').updateMany({ roles: { $exists: false } }, { $set: { roles: [] } });
  },
};
