import { Schema } from 'mongoose';

export interface StoredKey {
  id: string;
  hash: string;
  /** The key's last characters, by which its holder can tell it from others. */
  hint: string;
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
  keys: StoredKey[];
  createdAt: Date;
}

const keySchema = new Schema<StoredKey>({ id: String, hash: String, hint: String, createdAt: Date }, { _id: false });

export const userSchema = new Schema<User>(
  {
    _id: String,
    name: { type: String, required: true },
    externalId: { type: String, unique: true, sparse: true },
    timeZone: { type: String, required: true },
    locale: { type: String, required: true },
    currency: { type: String, required: true },
    toolsets: { type: [String], default: null },
    keys: [keySchema],
    createdAt: { type: Date, required: true },
  },
  { versionKey: false },
).index({ 'keys.hash': 1 });
