import {
  type Call,
  Describe,
  inLanguage,
  IsIn,
  IsOptional,
  type Outcome,
  Preview,
  type Proposal,
  Tool,
  Tools,
} from '#toolkit';
import { ChangeLog } from '../changes/change-log.js';
import { Items } from '../items/items.js';
import { IsCategory } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { entriesInWords, labelled, sentences } from '../wording/phrases.js';
import { invalid } from '../wording/refusals.js';
import type { Categories } from './categories.js';
import { addCategory, type CategoryChange, mergeCategory, renameCategory } from './category-edits.js';

const CATEGORIES_NAMED = 50;
const ACTIONS = ['add', 'rename', 'merge'] as const;

export class ListCategories {}

export class EditCategory {
  @IsIn(ACTIONS) action!: (typeof ACTIONS)[number];
  @IsCategory() name!: string;

  @Describe('The new name, or the category to merge into.')
  @IsOptional()
  @IsCategory()
  to?: string;
}

interface CategoryView {
  name: string;
  /** False for one of the default set. */
  custom: boolean;
  /** Names that the user gave it before, and those of categories merged into it. */
  aliases: string[];
}

@Tools()
export class CategoryTools {
  constructor(
    private readonly ledgers: Ledgers,
    private readonly items: Items,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({ name: 'list_categories', description: "Lists the user's categories.", effect: 'read' })
  async list(_args: ListCategories, call: Call): Promise<Outcome & { categories: CategoryView[] }> {
    const { locale } = call;
    const { categories } = await this.ledgers.read(call);
    const views = categories.keys.map((key) => categoryView(key, categories));
    const names = views
      .slice(0, CATEGORIES_NAMED)
      .map(({ name }) => name)
      .join(inLanguage(locale, '、', ', '));
    const heading = inLanguage(locale, `共 ${views.length} 个分类`, `${views.length} categories`);
    return { message: sentences(locale, labelled(locale, heading, names)), categories: views };
  }

  @Tool({ name: 'edit_category', description: 'Adds, renames or merges a category (分类).', effect: 'write' })
  async edit(args: EditCategory, call: Call): Promise<Outcome & { changeId: string; category: CategoryView }> {
    const { locale } = call;
    const ledger = await this.ledgers.lock(call);
    const { categories } = ledger;
    const change = applyEdit(args, ledger, locale);
    const { key, before } = change.category;
    const [was, now] = [categories.labelOf(key, before), categories.nameOf(key)];
    const done = {
      add: inLanguage(locale, `已新建分类“${now}”`, `Added the category "${now}"`),
      rename: inLanguage(locale, `已把分类“${was}”改名为“${now}”`, `Renamed "${was}" to "${now}"`),
      merge: inLanguage(locale, `已把分类“${was}”并入“${now}”`, `Merged "${was}" into "${now}"`),
    };
    return {
      message: sentences(locale, done[args.action] + withBudgets(change, locale)),
      changeId: await this.changeLog.record(ledger, call, change),
      category: categoryView(categories.current(key), categories),
    };
  }

  @Preview('edit_category')
  async describeMerge(args: EditCategory, call: Call): Promise<Proposal | null> {
    if (args.action !== 'merge') return null;
    const { locale } = call;
    const ledger = await this.ledgers.read(call);
    const { categories } = ledger;
    const change = applyEdit(args, ledger, locale);
    const { key } = change.category;
    const family = categories.family(categories.current(key)).filter((own) => categories.mergePath(own).includes(key));
    const entries = entriesInWords(await this.items.count({ ...ledger.visible, category: { $in: family } }), locale);
    const [from, into] = [categories.labelOf(key), categories.nameOf(key)];
    const words = inLanguage(
      locale,
      `把分类“${from}”（${entries}）并入“${into}”`,
      `Merge "${from}" (${entries}) into "${into}"`,
    );
    return { message: words + withBudgets(change, locale), basis: change };
  }
}

function applyEdit({ action, name, to }: EditCategory, ledger: Ledger, locale: string): CategoryChange {
  if (action === 'add') {
    if (!to || to === name) return addCategory(ledger, name, locale);
    throw invalid(locale, '新建分类只需要 name，不要给 to。', 'To add a category, give only name, and no to.');
  }
  if (!to) throw invalid(locale, '改名或合并需要 to。', `to is required to ${action} a category.`);
  return (action === 'rename' ? renameCategory : mergeCategory)(ledger, name, to, locale);
}

const withBudgets = ({ budgets }: CategoryChange, locale: string): string =>
  budgets?.length ? inLanguage(locale, '，预算一并计入', ', along with its budget') : '';

function categoryView(key: string, categories: Categories): CategoryView {
  const name = categories.labelOf(key);
  const names = categories
    .family(key)
    .flatMap((own) => [categories.labelOf(own), ...(categories.recordOf(own)?.aliases ?? [])]);
  return { name, custom: !categories.isDefault(key), aliases: [...new Set(names)].filter((other) => other !== name) };
}
