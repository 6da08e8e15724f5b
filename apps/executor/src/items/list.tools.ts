import type { ItemPage, ListItemsArgs } from '#ledger/api';
import { type Call, Describe, inLanguage, IsIn, IsOptional, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { IsId, IsList, IsPageNum, IsPageSize, MAX_PAGE_SIZE, objectIdOf, pageOf } from '../calls/fields.js';
import { filterInWords } from '../calls/filter-in-words.js';
import { categoryKeys, FilterArguments, queryOf } from '../calls/item-filter.js';
import { entryInWords, itemOf } from '../calls/item-view.js';
import { Entries } from '../core/entry/entries.js';
import { LargestEntries, type RankedPage } from '../summary/largest-entries.js';
import { entriesInWords, labelled, semicolons, sentences } from '../wording/phrases.js';

const ENTRIES_NAMED = 5;

export class ListItems extends FilterArguments implements ListItemsArgs {
  @Describe('Default newest.')
  @IsOptional()
  @IsIn(['newest', 'largest'])
  sort?: 'newest' | 'largest';

  @IsPageNum() pageNum?: number;
  @IsPageSize() pageSize?: number;
  @IsOptional() @IsList(MAX_PAGE_SIZE) @IsId(true) ids?: string[];
}

@Tools()
export class ListTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly largest: LargestEntries,
  ) {}

  @Tool({
    name: 'list_items',
    description: 'Lists or searches entries (明细), with their ids. For totals use get_summary.',
    effect: 'read',
  })
  async list(args: ListItems, call: Call): Promise<ItemPage> {
    const { locale, currency } = call;
    const page = pageOf({ ...args, pageSize: args.pageSize ?? (args.ids?.length || undefined) });
    const chosen = args.ids?.length && { entryId: { $in: args.ids.flatMap((id) => objectIdOf(id) ?? []) } };

    return this.access.scan(args, call, async (book) => {
      const query = { ...queryOf(args, book, currency), ...(chosen || {}) };
      const { entries, total }: RankedPage = await (args.sort === 'largest'
        ? this.largest.page(query, page, book, currency, categoryKeys(args, book))
        : this.entries.newest(query, page));
      const named = entries.slice(0, ENTRIES_NAMED).map((entry) => entryInWords(entry, book, call));
      const found = total ? entriesInWords(total, locale) : inLanguage(locale, '没有记录', 'no entries');
      return {
        message: sentences(
          locale,
          labelled(locale, filterInWords(args, book, call), found),
          named.length > 0 && labelled(locale, headingOf(args, locale), semicolons(locale, named)),
        ),
        items: entries.map((entry) => ({
          ...itemOf(entry, book, { withLoneRow: Boolean(chosen) }),
          ...(entry.cost && { cost: entry.cost }),
        })),
        total,
        ...page,
      };
    });
  }
}

function headingOf({ sort, pageNum = 1 }: ListItems, locale: string): string {
  if (pageNum > 1) return inLanguage(locale, `第 ${pageNum} 页`, `Page ${pageNum}`);
  return sort === 'largest' ? inLanguage(locale, '金额最大的', 'Largest') : inLanguage(locale, '最近的', 'Latest');
}
