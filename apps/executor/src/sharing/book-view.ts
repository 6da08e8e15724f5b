import type { Book as BookView, Role } from '#ledger/api';
import { inLanguage } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { idOfInvitation, openInvitations } from './invitations.js';

const ROLES: Record<Role, [string, string]> = {
  owner: ['所有者', 'owner'],
  editor: ['可记账', 'editor'],
  viewer: ['只能查看', 'viewer'],
};

export const roleInWords = (role: Role, locale: string): string => inLanguage(locale, ...ROLES[role]);

/** A viewer can withdraw none, and is shown none. */
export function invitationsView(book: Book, now: Date): Pick<BookView, 'invitations'> {
  const invitations = openInvitations(book, now).map((invitation) => ({
    id: idOfInvitation(invitation),
    role: invitation.role,
    by: book.members.authorOf(invitation.by),
    expiresAt: invitation.expiresAt.toISOString(),
  }));
  return invitations.length > 0 && book.role !== 'viewer' ? { invitations } : {};
}

export function bookView(book: Book, inUse: Book): BookView {
  const { id, name, role, isOwn, members } = book;
  return {
    id: id.toHexString(),
    name,
    role: role!,
    own: isOwn,
    inUse: id.equals(inUse.id),
    members: members.all.map((member) => ({
      id: member.id,
      name: members.authorOf(member.key).name,
      role: member.role,
    })),
  };
}
