import { createHash, randomInt } from 'node:crypto';
import type { Call, ToolError } from '#toolkit';
import type { Book, Invitation } from '../core/book/book.js';
import { bookIsFull, forbidden, notFound } from '../wording/refusals.js';

const LIFETIME_MS = 7 * 24 * 3600_000;
const MAX_OPEN = 50;
/** No vowels, so that no word comes about, and no digits, so that no part is taken for an amount. */
const ALPHABET = 'BCDFGHJKLMNPQRSTVWXZ';
/** 86 bits. */
const LETTERS = 20;

/** People retype a code, so its case and what parts its groups do not count. */
export const keyOfCode = (code: string): string =>
  createHash('sha256')
    .update(
      code
        .normalize('NFKC')
        .toUpperCase()
        .replace(/[^A-Z]/g, ''),
    )
    .digest('base64url');

/** Adds an invitation to the book in memory. This is the only time that its code is known. */
export function invite(book: Book, role: Invitation['role'], now: Date): { code: string; expiresAt: Date } {
  const { invitations } = book;
  for (const { key, expiresAt } of invitations.all)
    if (expiresAt <= now) invitations.put(key, null, { incidental: true });
  if (invitations.all.length >= MAX_OPEN)
    throw bookIsFull(book.locale, MAX_OPEN, ['个未用的邀请码', 'unused invitations']);
  const letters = Array.from({ length: LETTERS }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const code = letters.match(/.{5}/g)!.join('-');
  const [key, expiresAt] = [keyOfCode(code), new Date(now.getTime() + LIFETIME_MS)];
  invitations.put(key, { key, role, by: book.me, ...(book.tenant && { tenant: book.tenant }), expiresAt });
  return { code, expiresAt };
}

/** The invitation, if it can still be used, and by someone of this tenant. */
export function openInvitation(book: Book, key: string, now: Date, tenant = book.tenant): Invitation | undefined {
  const invitation = book.invitations.get(key);
  if (invitation?.tenant !== tenant) return undefined;
  const inviter = invitation && book.members.roles.get(invitation.by);
  return inviter && inviter.role !== 'viewer' && invitation.expiresAt > now ? invitation : undefined;
}

export const openInvitations = (book: Book, now: Date): Invitation[] =>
  book.invitations.all.filter(({ key }) => openInvitation(book, key, now));

/** Names an invitation in a list. The code cannot be worked out from it. */
export const idOfInvitation = ({ key }: Invitation): string => key.slice(0, 12);

export const wrongCode = (locale: string): ToolError =>
  notFound(locale, '这个邀请码（code）不对、已用过或已过期。', 'That code is wrong, used or expired.');

/** For a call that would give access which outlasts the key. */
export function refuseBoundKey({ binding, locale }: Call): void {
  if (!binding) return;
  throw forbidden(
    locale,
    '绑定了智能体的密钥不能发出或接受邀请，也不能改成员的权限。',
    'A key that is bound to an agent cannot make or accept an invitation, or change a role.',
  );
}
