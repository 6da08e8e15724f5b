import type { NewChange } from '../changes/change.js';
import type { Ledger } from '../ledger/ledger.js';
import { conflict, limitReached, notFound, nothingToChange } from '../wording/refusals.js';
import { type Categories, type CategoryRecord, fold, namesIn, newCategory } from './categories.js';

const MOST_FORMER_NAMES = 50;

/** Each edit changes the ledger in memory, and returns the change to record. */
export type CategoryChange = NewChange & Required<Pick<NewChange, 'category'>>;

export function addCategory({ categories }: Ledger, name: string, locale: string): CategoryChange {
  const owner = categories.ownerOf(name);
  if (owner) {
    const existing = categories.nameOf(owner);
    throw nothingToChange(
      locale,
      `“${name}”已经是分类“${existing}”的名称。`,
      `"${name}" already names the category "${existing}".`,
    );
  }
  return { kind: 'add_category', category: replace(categories, newCategory(name)) };
}

/** Former names go on working, since a model's history and the user's habits still hold them. */
export function renameCategory({ categories }: Ledger, from: string, name: string, locale: string): CategoryChange {
  const key = keyNamed(categories, from, locale);
  const owner = categories.ownerOf(name);
  if (owner && categories.current(owner) !== key) {
    const other = categories.nameOf(owner);
    throw conflict(
      locale,
      `“${name}”已经是分类“${other}”的名称，可以改用合并。`,
      `"${name}" already names the category "${other}". Merge into it instead.`,
    );
  }
  const aliases = namesIn(recordFor(categories, key)).filter((former) => fold(former) !== fold(name));
  if (aliases.length > MOST_FORMER_NAMES) {
    throw limitReached(
      locale,
      `一个分类最多保留 ${MOST_FORMER_NAMES} 个曾用名。`,
      `A category keeps at most ${MOST_FORMER_NAMES} former names.`,
    );
  }
  return { kind: 'rename_category', category: replace(categories, { key, name, aliases }) };
}

/** The merged category's budgets are added to those of the other. */
export function mergeCategory(ledger: Ledger, from: string, to: string, locale: string): CategoryChange {
  const { categories } = ledger;
  const key = keyNamed(categories, from, locale);
  const into = categories.find(to) ?? noSuchCategory(to, locale);
  if (into === key)
    throw nothingToChange(
      locale,
      `“${from}”和“${to}”已经是同一个分类。`,
      `"${from}" and "${to}" are already one category.`,
    );
  const budgets = ledger.budgets
    .filter(({ category }) => category === key)
    .flatMap(({ currency, limitMinor }) => {
      const before = ledger.limitOf({ category: into, currency });
      return [
        { category: key, currency, before: limitMinor, after: 0 },
        { category: into, currency, before, after: before + limitMinor },
      ];
    });
  for (const budget of budgets) ledger.setLimit(budget, budget.after);
  return {
    kind: 'merge_category',
    category: replace(categories, { ...recordFor(categories, key), mergedInto: into }),
    budgets,
  };
}

/** A mere alias is refused: renaming "coffee" must not rename all of Food. */
function keyNamed(categories: Categories, name: string, locale: string): string {
  const key = categories.find(name) ?? noSuchCategory(name, locale);
  if (categories.isNameOf(key, name)) return key;
  const whole = categories.nameOf(key);
  throw notFound(
    locale,
    `“${name}”不是单独的分类，它算在“${whole}”里。`,
    `"${name}" is not a category of its own. It counts under "${whole}".`,
  );
}

function noSuchCategory(name: string, locale: string): never {
  throw notFound(locale, `没有“${name}”这个分类。`, `There is no category named "${name}".`);
}

const recordFor = (categories: Categories, key: string): CategoryRecord =>
  categories.recordOf(key) ?? { key, aliases: [] };

function replace(categories: Categories, after: CategoryRecord): CategoryChange['category'] {
  const { key } = after;
  const before = categories.recordOf(key);
  categories.put(key, after);
  return { key, before, after };
}
