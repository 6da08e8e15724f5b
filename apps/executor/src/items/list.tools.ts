import { type Call, Describe, inLanguage, IsIn, IsOptional, type Outcome, Tool, Tools } from '#toolkit';
import { IsPageNum, IsPageSize, type Page, pageOf } from '../ledger/fields.js';
import { Ledgers } from '../ledger/ledgers.js';
import { entriesInWords, labelled, semicolons, sentences } from '../wording/phrases.js';
import { filterInWords } from './filter-in-words.js';
import { ItemFilter, queryOf } from './item-filter.js';
import { itemInWords, type ItemView, viewOf } from './item-view.js';
import { Items } from './items.js';

const ITEMS_NAMED = 5;

export class ListItems extends ItemFilter {
  @Describe('Default newest.')
  @IsOptional()
  @IsIn(['newest', 'largest'])
  sort?: 'newest' | 'largest';

  @IsPageNum() pageNum?: number;
  @IsPageSize() pageSize?: number;
}

interface ItemPage extends Outcome, Page {
  items: ItemView[];
  total: number;
}

@Tools()
export class ListTools {
  constructor(
    private readonly ledgers: Ledgers,
    private readonly items: Items,
  ) {}

  @Tool({
    name: 'list_items',
    description: 'Lists or searches entries (明细), with their ids. For totals use get_summary.',
    effect: 'read',
  })
  async list(args: ListItems, call: Call): Promise<ItemPage> {
    const { locale } = call;
    const ledger = await this.ledgers.read(call);
    const { categories } = ledger;
    const query = queryOf(args, ledger, call);
    const page = pageOf(args);
    const [items, total] = await Promise.all([
      args.sort === 'largest' ? this.items.largest(query, page, call.currency) : this.items.newest(query, page),
      this.items.count(query),
    ]);
    const named = items.slice(0, ITEMS_NAMED).map((item) => itemInWords(item, categories, call));
    const found = total ? entriesInWords(total, locale) : inLanguage(locale, '没有记录', 'no entries');
    return {
      message: sentences(
        locale,
        labelled(locale, filterInWords(args, categories, call), found),
        named.length > 0 && labelled(locale, headingOf(args, locale), semicolons(locale, named)),
      ),
      items: items.map((item) => viewOf(item, categories)),
      total,
      ...page,
    };
  }
}

function headingOf({ sort, pageNum = 1 }: ListItems, locale: string): string {
  if (pageNum > 1) return inLanguage(locale, `第 ${pageNum} 页`, `Page ${pageNum}`);
  return sort === 'largest' ? inLanguage(locale, '金额最大的', 'Largest') : inLanguage(locale, '最近的', 'Latest');
}
