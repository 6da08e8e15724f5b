import type { Book } from '../core/book/book.js';
import { NO_LIMITS, sumOfLimits } from '../core/book/budget-limits.js';
import { type Categories, type CategoryRecord, namesIn } from '../core/book/categories.js';
import { sameName } from '../core/book/names.js';
import { conflict, limitReached, notFound, nothingToChange } from '../wording/refusals.js';

const MAX_FORMER_NAMES = 50;

// Each edit changes the book in memory, and gives the category's key.

export function addCategory({ categories, locale }: Book, name: string): string {
  const owner = categories.named(name);
  if (!owner) return categories.add(name);
  const existing = categories.nameOf(owner);
  throw nothingToChange(
    locale,
    `“${name}”已经是分类“${existing}”的名称。`,
    `"${name}" already names the category "${existing}".`,
  );
}

/** Former names go on working, since a model's history and the user's habits still hold them. */
export function renameCategory({ categories, locale }: Book, from: string, name: string): string {
  const key = keyNamed(categories, from, locale);
  const owner = categories.named(name);
  if (owner && owner !== key) {
    const other = categories.nameOf(owner);
    throw conflict(
      locale,
      `“${name}”已经是分类“${other}”的名称，可以改用合并。`,
      `"${name}" already names the category "${other}". Merge into it instead.`,
    );
  }
  if (categories.labelOf(key) === name) {
    throw nothingToChange(locale, `这个分类已经叫“${name}”。`, `That category is already named "${name}".`);
  }
  const aliases = namesIn(recordFor(categories, key)).filter((former) => !sameName(former, name));
  if (aliases.length > MAX_FORMER_NAMES) {
    throw limitReached(
      locale,
      `一个分类最多保留 ${MAX_FORMER_NAMES} 个曾用名。`,
      `A category keeps at most ${MAX_FORMER_NAMES} former names.`,
    );
  }
  // A default category that gets its own name back is translated again.
  const isTranslated = categories.isDefault(key) && categories.labelOf(key, null) === name;
  categories.put({ key, name: isTranslated ? undefined : name, aliases });
  if (categories.sound) return key;
  throw conflict(
    locale,
    `“${name}”在另一种语言里的名称已被别的分类使用。`,
    `Another category has the name that "${name}" has in the other language.`,
  );
}

/** The merged category's budgets are added to those of the other. */
export function mergeCategory(book: Book, from: string, to: string): string {
  const { categories, locale } = book;
  const key = keyNamed(categories, from, locale);
  const into = categories.find(to) ?? noSuchCategory(to, locale);
  if (into === key) {
    throw nothingToChange(
      locale,
      `“${from}”和“${to}”已经是同一个分类。`,
      `"${from}" and "${to}" are already one category.`,
    );
  }
  for (const budget of book.budgets.all.filter(({ category }) => category === key)) {
    const other = { ...budget, category: into };
    book.setLimits(budget, NO_LIMITS);
    book.setLimits(other, sumOfLimits(book.limitsOf(other), budget));
  }
  categories.put({ ...recordFor(categories, key), mergedInto: into });
  return key;
}

/** Its budgets go with it. The caller must make sure that nothing else has it. */
export function deleteCategory(book: Book, name: string): string {
  const { categories, locale } = book;
  const key = keyNamed(categories, name, locale);
  for (const budget of book.budgets.all.filter(({ category }) => category === key)) book.setLimits(budget, NO_LIMITS);
  categories.put({ ...recordFor(categories, key), deleted: true });
  return key;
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
  categories.records.get(key) ?? { key, aliases: [] };
