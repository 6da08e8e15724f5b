import { type Call, Describe, inLanguage, IsIn, IsOptional, type Outcome, Tool, Tools } from '#toolkit';
import { noSuchItem } from '../items/item-view.js';
import { Items } from '../items/items.js';
import { IsId, IsPageSize, objectIdOf, pageOf } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { labelled, semicolons, sentences } from '../wording/phrases.js';
import { ChangeLog, type HistoryFilter } from './change-log.js';
import { changeView, type ChangeView } from './change-view.js';
import { CHANGE_KINDS, type ChangeKind } from './change.js';

const CHANGES_NAMED = 3;

export class ListChanges {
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
}

interface History extends Outcome {
  changes: ChangeView[];
  hasMore: boolean;
}

@Tools()
export class HistoryTools {
  constructor(
    private readonly ledgers: Ledgers,
    private readonly items: Items,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'list_changes',
    description: 'The history of changes and imports (操作历史), with changeIds for undo.',
    effect: 'read',
  })
  async list(args: ListChanges, call: Call): Promise<History> {
    const { locale } = call;
    const { pageSize } = pageOf(args);
    const ledger = await this.ledgers.read(call);
    const item = args.id ? await this.itemFilter(args.id, ledger, call) : undefined;
    const before = args.before ? (await this.changeLog.named(ledger, args.before, call)).stamp : undefined;
    const found = await this.changeLog.history(ledger, { kind: args.kind, before, item }, pageSize + 1);
    const changes = found.slice(0, pageSize).map((change) => changeView(change, ledger.categories, call));
    const named = changes
      .slice(0, CHANGES_NAMED)
      .map(({ description, undone }) => description + (undone ? inLanguage(locale, '（已撤销）', ' (undone)') : ''));
    const words = named.length > 0 ? semicolons(locale, named) : inLanguage(locale, '没有', 'none');
    return {
      message: sentences(locale, labelled(locale, inLanguage(locale, '最近的改动', 'Latest changes'), words)),
      changes,
      hasMore: found.length > pageSize,
    };
  }

  private async itemFilter(id: string, ledger: Ledger, { locale }: Call): Promise<HistoryFilter['item']> {
    const itemId = objectIdOf(id);
    if (!itemId || !(await this.items.find(ledger, itemId))) throw noSuchItem(locale);
    return { itemId, batchIds: await this.items.batchesOf(ledger, itemId) };
  }
}
