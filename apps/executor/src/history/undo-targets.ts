import type { ChangeKind } from '#ledger/api';
import { type Call, Injectable } from '#toolkit';
import { objectIdOf } from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import { Books } from '../core/book/books.js';
import { BATCH_EFFECT } from '../core/change/batch-effects.js';
import { ChangeLog, type ChangeQuery, STANDING } from '../core/change/change-log.js';
import { type Change, originalKindOf, targetOf } from '../core/change/change.js';
import { owned } from '../sharing/book-edits.js';
import { conflict, nothingToChange } from '../wording/refusals.js';
import { namedChange } from './change-view.js';
import { FINAL_KINDS, isFinal, notUndone } from './final-changes.js';

const OWNERS_ONLY: ChangeKind[] = ['rename_book', 'remove_member', 'set_role'];
const WIDE: ChangeKind[] = ['merge_category', 'merge_account', 'remove_member', 'set_role', 'withdraw'];

const madeByCaller = ({ me }: Book): ChangeQuery => ({ ...STANDING, author: me, caller: { $ne: 'schedule' } });

/** Which change an `undo` means, who may take it back, and when a model must ask first. */
@Injectable()
export class UndoTargets {
  constructor(
    private readonly books: Books,
    private readonly changeLog: ChangeLog,
  ) {}

  /** For a change that was undone and redone, its latest redo. */
  async find(changeId: string | undefined, book: Book, call: Call): Promise<Change> {
    const { locale } = book;
    const change = changeId ? await this.named(changeId, book, call) : await this.lastOwn(book);
    if (!change) throw nothingToChange(locale, '没有可以撤销的改动。', 'There is nothing to undo.');
    if (change.undone) throw conflict(locale, '这次改动已经撤销过了。', 'That change has already been undone.');
    if (isFinal(change)) throw notUndone(change, locale);
    if (OWNERS_ONLY.includes(originalKindOf(change))) owned(book);
    return (await this.changeLog.latest(book, { 'of.id': change._id })) ?? change;
  }

  async needsConsent(change: Change, book: Book, call: Call): Promise<boolean> {
    const isWide = change.effects.some(({ kind }) => kind === BATCH_EFFECT) || WIDE.includes(originalKindOf(change));
    const mayBePlanted = call.afterResults && change.runId !== call.runId;
    if (isWide || mayBePlanted || change.kind === 'undo') return true;
    return change.runId !== (await this.lastRunId(book, call)) || this.wroteElsewhereSince(change, call);
  }

  /** Whoever adds, joins or leaves a book is seldom using it, and must still learn what to do instead of an undo. */
  private async named(changeId: string, book: Book, call: Call): Promise<Change> {
    const id = objectIdOf(changeId);
    const change = id && (await this.changeLog.findAnywhere(id));
    if (change && isFinal(change) && (await this.books.find(change.bookId, call))?.me === change.author) return change;
    return namedChange(changeId, book, this.changeLog);
  }

  /** "Undo" then most likely means that later write, such as joining a book, and not this one. */
  private async wroteElsewhereSince({ bookId, stamp, at, runId }: Change, call: Call): Promise<boolean> {
    if (await this.books.removedOneSince(call, at)) return true;
    const since = { stamp: { $gt: stamp }, runId: { $ne: runId } };
    for (const other of (await this.books.everOf(call)).filter(({ id }) => !id.equals(bookId))) {
      if (await this.changeLog.latest(other, { ...madeByCaller(other), ...since })) return true;
    }
    return false;
  }

  /** An invitation that has been used is passed over, or it would block the way to every earlier change. */
  private async lastOwn(book: Book): Promise<Change | undefined> {
    const open = book.invitations.all.map(({ key }) => targetOf({ kind: book.invitations.kind, key }));
    const used = [{ kind: 'invite' as const }, { 'of.kind': 'invite' as const }].map((is) => ({
      ...is,
      targets: { $nin: open },
    }));
    return this.changeLog.latest(book, { ...madeByCaller(book), $nor: [{ kind: { $in: FINAL_KINDS } }, ...used] });
  }

  /**
   * The run that made the caller's last change. What the calling run has undone still counts, so a model can take back
   * one message's changes unasked, and cannot walk on through the book.
   */
  private async lastRunId(book: Book, { runId }: Call): Promise<string | undefined> {
    const standing = await this.lastOwn(book);
    if (!standing) return undefined;
    const undos = await this.changeLog.list(book, { kind: 'undo', runId, stamp: { $gt: standing.stamp } });
    return [standing, ...undos.map(({ took }) => took!)].sort((a, b) => b.stamp.compare(a.stamp))[0]!.runId;
  }
}
