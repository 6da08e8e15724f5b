import type { BookResult, Result } from '#ledger/api';
import { type Call, inLanguage, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { IsId } from '../calls/fields.js';
import { Books } from '../core/book/books.js';
import { brief } from '../wording/phrases.js';
import { BookEdits } from './book-edits.js';
import { bookView } from './book-view.js';
import { keyOfCode, openInvitation, refuseBoundKey, wrongCode } from './invitations.js';

export class InvitationCode {
  @IsId() code!: string;
}

export class NoArguments {}

/** How a person comes into a book, and by what name. The gateway and the page call these, and no model does. */
@Tools()
export class NewcomerTools {
  constructor(
    private readonly access: BookAccess,
    private readonly books: Books,
    private readonly edits: BookEdits,
  ) {}

  @Tool({
    name: 'read_invitation',
    description: 'Says who invites, and to which book. It does not use the code up.',
    effect: 'read',
    offered: false,
    signsUpWith: 'accept_invitation',
  })
  async read({ code }: InvitationCode, call: Call): Promise<Result & { invitedBy: string }> {
    const { locale } = call;
    const key = keyOfCode(code);
    const book = await this.books.invitingWith(key, call);
    // A guest has no tenant yet, and is given the inviter's.
    const tenant = call.tenant ?? book?.invitations.get(key)?.tenant;
    const invitation = book && openInvitation(book, key, new Date(call.receivedAt), tenant);
    if (!invitation) throw wrongCode(locale);
    const { id, name } = book.members.authorOf(invitation.by);
    const message =
      invitation.role === 'viewer'
        ? inLanguage(
            locale,
            `${brief(name)}邀请你查看“${book.name}”。`,
            `${brief(name)} invites you to look at "${book.name}".`,
          )
        : inLanguage(
            locale,
            `${brief(name)}邀请你一起记“${book.name}”。`,
            `${brief(name)} invites you to keep "${book.name}" together.`,
          );
    return { message, invitedBy: id! };
  }

  @Tool({
    name: 'accept_invitation',
    description: 'Joins a book, and makes it the one in use.',
    effect: 'write',
    offered: false,
  })
  async accept({ code }: InvitationCode, call: Call): Promise<BookResult> {
    refuseBoundKey(call);
    return this.access.open({}, call, async (own, shelf) => {
      const joining = await this.edits.join({ args: { action: 'join', code }, book: own, shelf, call });
      const { changeId } = await joining.make();
      // Read again, since the choice must name the membership that was just stored.
      const book = (await this.books.find(joining.book.id, call))!;
      const { message } = await this.edits.use({ args: { action: 'use', book: book.name }, book, shelf, call }).make();
      return { message, changeId, book: bookView(book, book) };
    });
  }

  /** A book learns a name only from a write that takes its lock, and most entries take none. */
  @Tool({
    name: 'share_name',
    description: "Shows the user's present name to the other members of their books.",
    effect: 'write',
    offered: false,
  })
  async shareName(_args: NoArguments, call: Call): Promise<Result> {
    for (const book of (await this.books.shelfOf(call)).books) await this.books.lock(book);
    const name = brief(call.userName);
    return { message: inLanguage(call.locale, `其他成员会看到你叫${name}。`, `Other members now see you as ${name}.`) };
  }
}
