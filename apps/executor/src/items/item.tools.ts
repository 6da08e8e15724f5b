import type { ItemResult } from '#ledger/api';
import { type Call, inLanguage, Preview, type Proposal, Tool, Tools, Types } from '#toolkit';
import { EntryPlacing } from '../accounts/entry-placing.js';
import { budgetView, statusesInWords } from '../budgets/budget-status.js';
import { Budgets } from '../budgets/budgets.js';
import { BookAccess } from '../calls/book-access.js';
import { categoryFor } from '../calls/category-by-title.js';
import { changedContent, newContent } from '../calls/content-of.js';
import { noneGiven } from '../calls/fields.js';
import { entryInWords, itemOf, type Shown } from '../calls/item-view.js';
import { ItemId, visibleEntry } from '../calls/visible-entry.js';
import type { Book } from '../core/book/book.js';
import { ChangeLog } from '../core/change/change-log.js';
import { editing, recording } from '../core/change/entry-effects.js';
import { Entries } from '../core/entry/entries.js';
import type { EntryState, StoredEntry } from '../core/entry/entry.js';
import { Attachments } from '../receipts/attachments.js';
import { labelled, sentences } from '../wording/phrases.js';
import { invalid } from '../wording/refusals.js';
import { CreateItem, UpdateItem } from './item-arguments.js';

@Tools()
export class ItemTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly changeLog: ChangeLog,
    private readonly budgets: Budgets,
    private readonly attachments: Attachments,
    private readonly placing: EntryPlacing,
  ) {}

  @Tool({
    name: 'create_item',
    description: 'Records one expense, income, refund or transfer (记一笔). Call it once for each amount.',
    effect: 'write',
    repeatable: true,
  })
  async create(args: CreateItem, call: Call): Promise<ItemResult> {
    return this.access.write(args, call, async (book) => {
      const content = newContent({ ...args, category: categoryFor(args, book, call) }, book, call.currency);
      const attachment = args.receipt ? await this.attachments.keep(args.receipt, book, call) : undefined;
      const id = new Types.ObjectId();
      const facts = { ...content, date: args.date ?? call.today, attachment };
      const { typedAt, note } = await this.placing.place(facts, book, call);
      const effect = recording(facts, id, { typedAt });
      await this.changeLog.commit(book, call, { _id: id, kind: 'create', effects: [effect] });
      const entry = { ...effect.after!, entryId: id, author: book.me };
      return this.report(inLanguage(call.locale, '已记下', 'Recorded'), entry, book, call, note);
    });
  }

  @Tool({
    name: 'update_item',
    description: 'Corrects one entry (修改). Give its id and only the fields that change.',
    effect: 'write',
    destructive: true,
  })
  async update(args: UpdateItem, call: Call): Promise<ItemResult> {
    const { locale } = call;
    const { id, book: bookName, ...fields } = args;
    return this.access.write({ book: bookName }, call, async (book) => {
      const old = await visibleEntry(id, book, this.entries);
      if (noneGiven(fields)) {
        throw invalid(
          locale,
          '请给出要修改的字段，如 amount 或 category。',
          'Give a field to change, such as amount or category.',
        );
      }
      const content = changedContent(old, fields, book);
      const kept = fields.clear?.includes('receipt') ? undefined : old.attachment;
      const attachment = fields.receipt ? await this.attachments.keep(fields.receipt, book, call) : kept;
      const entry = await this.change(
        'update',
        old,
        { ...content, date: fields.date ?? old.date, attachment },
        book,
        call,
      );
      const result = await this.report(inLanguage(locale, '已改为', 'Changed to'), entry, book, call);
      return { ...result, previous: itemOf(old, book) };
    });
  }

  @Preview('delete_item')
  async describeDeletion(args: ItemId, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    return this.access.preview(args, call, async (book) => {
      const entry = await visibleEntry(args.id, book, this.entries);
      const message = labelled(locale, inLanguage(locale, '删除', 'Delete'), entryInWords(entry, book, call));
      return { message, basis: entry.changeId!.toHexString() };
    });
  }

  @Tool({ name: 'delete_item', description: 'Deletes one entry (删除), by its id.', effect: 'write' })
  async delete(args: ItemId, call: Call): Promise<ItemResult> {
    return this.access.write(args, call, async (book) => {
      const old = await visibleEntry(args.id, book, this.entries);
      const entry = await this.change('delete', old, { deleted: true }, book, call);
      return this.report(inLanguage(call.locale, '已删除', 'Deleted'), entry, book, call);
    });
  }

  private async change(
    kind: 'update' | 'delete',
    entry: StoredEntry,
    changes: Partial<EntryState>,
    book: Book,
    call: Call,
  ): Promise<StoredEntry> {
    const changeId = new Types.ObjectId();
    const effect = editing(entry, changeId, changes);
    await this.changeLog.commit(book, call, { _id: changeId, kind, effects: [effect] });
    return { ...entry, ...changes, changeId };
  }

  private async report(
    done: string,
    entry: Shown & EntryState,
    book: Book,
    call: Call,
    note?: string,
  ): Promise<ItemResult> {
    const { categories, locale } = book;
    const warnings = entry.deleted ? [] : await this.budgets.warnings(entry, book);
    return {
      message: sentences(
        locale,
        labelled(locale, done, entryInWords(entry, book, call)),
        categories.hasNew && inLanguage(locale, '这是新建的分类', 'That is a new category'),
        note,
        statusesInWords(warnings, categories, locale),
      ),
      changeId: entry.changeId!.toHexString(),
      item: itemOf(entry, book),
      ...(warnings.length > 0 && { budgets: warnings.map((status) => budgetView(status, categories)) }),
    };
  }
}
