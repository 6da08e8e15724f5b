import type { Item, UndoArgs, UndoResult } from '#ledger/api';
import { type Call, Describe, inLanguage, IsOptional, Preview, type Proposal, Tool, Tools, Types } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument, IsId } from '../calls/fields.js';
import { itemOf } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { ChangeLog, STANDING } from '../core/change/change-log.js';
import { type Change, originalIdOf, originalKindOf } from '../core/change/change.js';
import { ENTRY_EFFECT, type EntryEffect } from '../core/change/entry-effects.js';
import { Reversals } from '../core/change/reversals.js';
import { Entries } from '../core/entry/entries.js';
import { Reconciler } from '../matching/reconciler.js';
import { sentences } from '../wording/phrases.js';
import { conflict } from '../wording/refusals.js';
import { changeInWords, originalInWords } from './change-in-words.js';
import { changeView, entryEffectOf } from './change-view.js';
import { isFinal } from './final-changes.js';
import { UndoTargets } from './undo-targets.js';

export class Undo extends BookArgument implements UndoArgs {
  @Describe('From an earlier result. Leave out for the last change.')
  @IsOptional()
  @IsId()
  changeId?: string;
}

@Tools()
export class UndoTools {
  constructor(
    private readonly access: BookAccess,
    private readonly targets: UndoTargets,
    private readonly reversals: Reversals,
    private readonly changeLog: ChangeLog,
    private readonly entries: Entries,
    private readonly reconciler: Reconciler,
  ) {}

  @Tool({ name: 'undo', description: 'Takes back a change or an import (撤销).', effect: 'write' })
  async undo(args: Undo, call: Call): Promise<UndoResult> {
    const { locale } = call;
    return this.access.write(args, call, async (book) => {
      const change = await this.targets.find(args.changeId, book, call);
      const id = new Types.ObjectId();
      const effects = await this.rematched(change, await this.prepare(change, book, call), id, book);
      const words = originalInWords(change, book, call);
      return {
        message: sentences(
          locale,
          change.kind === 'undo'
            ? inLanguage(locale, `已重做：${words}`, `Redid ${words}`)
            : inLanguage(locale, `已撤销：${words}`, `Undid ${words}`),
        ),
        changeId: await this.reversals.commit(change, effects, book, call, id),
        undone: changeView({ ...change, undone: true }, book, call),
        item: await this.restoredItem(change, book),
      };
    });
  }

  @Preview('undo')
  async describe(args: Undo, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    return this.access.preview(args, call, async (book) => {
      const change = await this.targets.find(args.changeId, book, call);
      if (!(await this.targets.needsConsent(change, book, call))) return null;
      await this.prepare(change, book, call);
      const words = originalInWords(change, book, call);
      return {
        message:
          change.kind === 'undo'
            ? inLanguage(locale, `重做：${words}`, `Redo ${words}`)
            : inLanguage(locale, `撤销：${words}`, `Undo ${words}`),
        basis: change._id.toHexString(),
      };
    });
  }

  private async prepare(change: Change, book: Book, call: Call): Promise<Effect[]> {
    const { locale } = call;
    const reversal = await this.reversals.prepare(change, book);
    if (!reversal.obstacle) return reversal.effects;
    const { changeId } = reversal.obstacle;
    const later = changeId && (await this.changeLog.find(book, changeId));
    if (!later) {
      throw conflict(
        locale,
        '之后的改动与它冲突，所以没有撤销。',
        'That was not undone, since later changes conflict with it.',
      );
    }
    const words = changeInWords(later, book, call);
    if (isFinal(later)) {
      throw conflict(
        locale,
        `没有撤销，因为之后的改动与它冲突：${words}。那次改动不能撤销。`,
        `That was not undone, since it conflicts with ${words}, which cannot be undone.`,
      );
    }
    throw conflict(
      locale,
      `没有撤销，因为会丢失之后的改动：${words}。请先撤销那次改动。`,
      `That was not undone, since a later change would be lost: ${words}. Undo that one first.`,
      { laterChangeId: later._id.toHexString() },
    );
  }

  /** The book's last change goes back exactly. An earlier one may free an entry or a row whose partner has come since. */
  private async rematched(change: Change, effects: Effect[], id: Types.ObjectId, book: Book): Promise<Effect[]> {
    const ofEntries = effects.filter(({ kind }) => kind === ENTRY_EFFECT) as EntryEffect[];
    const isImport = originalKindOf(change) === 'import' && change.kind !== 'undo';
    if (!book.rowsUntil || (ofEntries.length === 0 && !isImport)) return effects;
    if (!(await this.changeLog.latest(book, { ...STANDING, stamp: { $gt: change.stamp } }))) return effects;
    if (ofEntries.length === 0) {
      return [...effects, ...(await this.reconciler.restoreReplaced(book, originalIdOf(change), id))];
    }
    const restored = await this.reconciler.restore(book, ofEntries, id);
    return [...effects.map((effect) => (effect.kind === ENTRY_EFFECT ? restored.shift()! : effect)), ...restored];
  }

  private async restoredItem(change: Change, book: Book): Promise<Item | undefined> {
    const effect = entryEffectOf(change);
    if (!effect?.before || effect.before.deleted) return undefined;
    return itemOf((await this.entries.find(book, new Types.ObjectId(effect.key)))!, book);
  }
}
