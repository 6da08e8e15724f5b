import type { Category, EditCategoryArgs, ResultOf } from '#ledger/api';
import { type Call, Describe, inLanguage, IsIn, IsOptional, Preview, type Proposal, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { BookArgument, IsName } from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import type { Categories } from '../core/book/categories.js';
import { ChangeLog } from '../core/change/change-log.js';
import { EffectKinds } from '../core/change/effect-kind.js';
import { Entries } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { entriesInWords, labelled, listed, sentences } from '../wording/phrases.js';
import { conflict, invalid } from '../wording/refusals.js';
import { addCategory, deleteCategory, mergeCategory, renameCategory } from './category-edits.js';

const CATEGORIES_NAMED = 50;
const ACTIONS = ['add', 'rename', 'merge', 'delete'] as const;

export class EditCategory extends BookArgument implements EditCategoryArgs {
  @IsIn(ACTIONS) action!: (typeof ACTIONS)[number];
  @IsName() name!: string;

  @Describe('The new name, or the category to merge into.')
  @IsOptional()
  @IsName()
  to?: string;
}

@Tools()
export class CategoryTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly kinds: EffectKinds,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({ name: 'list_categories', description: "Lists the user's categories.", effect: 'read' })
  async list(args: BookArgument, call: Call): Promise<ResultOf<'list_categories'>> {
    return this.access.read(args, call, ({ categories, locale }) => {
      const views = categories.keys.map((key) => categoryView(key, categories));
      const names = views.map(({ name }) => name);
      const heading = inLanguage(locale, `共 ${views.length} 个分类`, `${views.length} categories`);
      const message = sentences(locale, labelled(locale, heading, listed(locale, names, CATEGORIES_NAMED)));
      return { message, categories: views };
    });
  }

  @Tool({ name: 'edit_category', description: 'Adds, renames, merges or deletes a category (分类).', effect: 'write' })
  async edit(args: EditCategory, call: Call): Promise<ResultOf<'edit_category'>> {
    return this.access.write(args, call, async (book) => {
      const { categories, locale } = book;
      const key = applyEdit(args, book);
      const [was, now] = [categories.labelOf(key, categories.records.effects[0]!.before), categories.nameOf(key)];
      if (
        args.action === 'delete' &&
        (await this.kinds.dependant({ kind: 'category', keys: categories.family(key) }, book))
      ) {
        throw conflict(
          locale,
          `还有记录或周期记账在“${now}”里，所以没有删除。可以把它并入另一个分类。`,
          `"${now}" still has entries or schedules, so it was not deleted. Merge it into another category instead.`,
        );
      }
      const done = {
        add: inLanguage(locale, `已新建分类“${now}”`, `Added the category "${now}"`),
        rename: inLanguage(locale, `已把分类“${was}”改名为“${now}”`, `Renamed "${was}" to "${now}"`),
        merge: inLanguage(locale, `已把分类“${was}”并入“${now}”`, `Merged "${was}" into "${now}"`),
        delete: inLanguage(locale, `已删除分类“${now}”`, `Deleted the category "${now}"`),
      };
      return {
        message: sentences(locale, done[args.action] + withBudgets(args, book)),
        changeId: await this.changeLog.commit(book, call, { kind: `${args.action}_category` }),
        category: categoryView(categories.current(key), categories),
      };
    });
  }

  @Preview('edit_category')
  async describeMerge(args: EditCategory, call: Call): Promise<Proposal | null> {
    if (args.action !== 'merge') return null;
    return this.access.preview(args, call, async (book) => {
      const { categories, locale } = book;
      const key = applyEdit(args, book);
      const family = categories
        .family(categories.current(key))
        .filter((own) => categories.mergePath(own).includes(key));
      const count = await this.entries.count({ ...visibleIn(book), 'lines.category': { $in: family } });
      const [from, entries, into] = [categories.labelOf(key), entriesInWords(count, locale), categories.nameOf(key)];
      const words = inLanguage(
        locale,
        `把分类“${from}”（${entries}）并入“${into}”`,
        `Merge "${from}" (${entries}) into "${into}"`,
      );
      return { message: words + withBudgets(args, book), basis: mergeBasis(book) };
    });
  }
}

function applyEdit({ action, name, to }: EditCategory, book: Book): string {
  const { locale } = book;
  if (action === 'add' || action === 'delete') {
    if (!to || to === name) return (action === 'add' ? addCategory : deleteCategory)(book, name);
    throw invalid(
      locale,
      '新建或删除分类只需要 name，不要给 to。',
      `To ${action} a category, give only name, and no to.`,
    );
  }
  if (!to) throw invalid(locale, '改名或合并需要 to。', `to is required to ${action} a category.`);
  return (action === 'rename' ? renameCategory : mergeCategory)(book, name, to);
}

function withBudgets({ action }: EditCategory, { budgets, locale }: Book): string {
  if (budgets.effects.length === 0) return '';
  return inLanguage(locale, action === 'merge' ? '，预算一并计入' : '，预算一并取消', ', along with its budget');
}

/** Stored approvals hold a hash of this, so its shape must never change. */
function mergeBasis({ categories, budgets }: Book): unknown {
  const { key, before, after } = categories.records.effects[0]!;
  const limits = budgets.effects.map((budget) => {
    const { category, currency } = (budget.before ?? budget.after)!;
    return { category, currency, before: budget.before?.limitMinor ?? 0, after: budget.after?.limitMinor ?? 0 };
  });
  return { kind: 'merge_category', category: { key, before, after }, budgets: limits };
}

function categoryView(key: string, categories: Categories): Category {
  const name = categories.labelOf(key);
  const names = categories
    .family(key)
    .flatMap((own) => [categories.labelOf(own), ...(categories.records.get(own)?.aliases ?? [])]);
  const aliases = [...new Set(names)].filter((other) => other !== name && categories.find(other) === key);
  return { name, custom: !categories.isDefault(key), aliases };
}
