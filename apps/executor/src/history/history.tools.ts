import type { ChangeKind, History, ListChangesArgs } from '#ledger/api';
import { type Call, Describe, inLanguage, IsIn, IsOptional, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument, IsId, IsList, IsPageSize, MAX_PAGE_SIZE, objectIdOf, pageOf } from '../calls/fields.js';
import { noSuchEntry } from '../calls/item-view.js';
import type { Book } from '../core/book/book.js';
import { BATCH_EFFECT } from '../core/change/batch-effects.js';
import { ChangeLog, type ChangeQuery } from '../core/change/change-log.js';
import { targetOf } from '../core/change/change.js';
import { ENTRY_EFFECT } from '../core/change/entry-effects.js';
import { Entries } from '../core/entry/entries.js';
import { labelled, semicolons, sentences } from '../wording/phrases.js';
import { CHANGE_KINDS } from './change-in-words.js';
import { changeView, namedChange } from './change-view.js';

const CHANGES_NAMED = 3;

export class ListChanges extends BookArgument implements ListChangesArgs {
  @Describe("Only this entry's.")
  @IsOptional()
  @IsId()
  id?: string;

  @IsOptional() @IsIn(CHANGE_KINDS) kind?: ChangeKind;

  @Describe('Only those older than this changeId.')
  @IsOptional()
  @IsId()
  before?: string;

  @IsPageSize() pageSize?: number;
  @IsOptional() @IsList(MAX_PAGE_SIZE) @IsId(true) changeIds?: string[];
}

@Tools()
export class HistoryTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'list_changes',
    description: 'The history of changes and imports (操作历史), with changeIds for undo.',
    effect: 'read',
  })
  async list(args: ListChanges, call: Call): Promise<History> {
    const { locale } = call;
    const { pageSize } = pageOf({ pageSize: args.pageSize ?? (args.changeIds?.length || undefined) });
    return this.access.read(args, call, async (book) => {
      const found = await this.changeLog.list(book, await this.queryOf(args, book), pageSize + 1);
      const changes = found.slice(0, pageSize).map((change) => changeView(change, book, call));
      const named = changes
        .slice(0, CHANGES_NAMED)
        .map(({ description, undone }) => description + (undone ? inLanguage(locale, '（已撤销）', ' (undone)') : ''));
      const words = named.length > 0 ? semicolons(locale, named) : inLanguage(locale, '没有', 'none');
      return {
        message: sentences(locale, labelled(locale, inLanguage(locale, '最近的改动', 'Latest changes'), words)),
        changes,
        hasMore: found.length > pageSize,
      };
    });
  }

  private async queryOf({ id, kind, before, changeIds = [] }: ListChanges, book: Book): Promise<ChangeQuery> {
    return {
      ...(id && { targets: { $in: await this.targetsOfEntry(id, book) } }),
      ...(kind && { kind }),
      ...(before && { stamp: { $lt: (await namedChange(before, book, this.changeLog)).stamp } }),
      ...(changeIds.length > 0 && { _id: { $in: changeIds.flatMap((changeId) => objectIdOf(changeId) ?? []) } }),
    };
  }

  /** The entry itself, and the batches that wrote a version of it. */
  private async targetsOfEntry(id: string, book: Book): Promise<string[]> {
    const entryId = objectIdOf(id);
    if (!entryId || !(await this.entries.find(book, entryId))) throw noSuchEntry(book.locale);
    const batchIds = await this.entries.batchesOf(book, entryId);
    return [
      targetOf({ kind: ENTRY_EFFECT, key: entryId.toHexString() }),
      ...batchIds.map((batchId) => targetOf({ kind: BATCH_EFFECT, key: batchId.toHexString() })),
    ];
  }
}
