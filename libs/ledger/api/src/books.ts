import type { Author, InBook, Result } from './common.js';

export type Role = 'owner' | 'editor' | 'viewer';

export interface Book {
  id: string;
  name: string;
  /** The caller's. */
  role: Role;
  /** The book that the caller started with, which a direct call means by default. */
  own: boolean;
  /** The book that a model's call means by default. */
  inUse: boolean;
  members: { id: string; name: string; role: Role }[];
  /** In `list_books`: those that can still be used, if there are any. */
  invitations?: { id: string; role: 'editor' | 'viewer'; by: Author; expiresAt: string }[];
}

export interface EditBookArgs extends InBook {
  action: 'add' | 'rename' | 'use' | 'invite' | 'withdraw' | 'join' | 'leave' | 'set_role' | 'remove_member';
  name?: string;
  role?: 'editor' | 'viewer';
  /** To withdraw, an invitation's id will do. */
  code?: string;
  /** A member's id or name. */
  member?: string;
}

export interface BookResult extends Result {
  book: Book;
  /** `use` changes no book, and has none. */
  changeId?: string;
  code?: string;
  expiresAt?: string;
}

export interface BookList extends Result {
  /** `version` is different after every change to the book. Compare it only for equality. */
  books: (Book & { version: string })[];
}
