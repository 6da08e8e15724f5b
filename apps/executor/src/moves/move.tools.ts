import { createHash } from 'node:crypto';
import type { MoveItemsArgs, ResultOf } from '#ledger/api';
import { type Call, Describe, inLanguage, Preview, type Proposal, Stage, Tool, Tools } from '#toolkit';
import { BookAccess, writable } from '../calls/book-access.js';
import { IsName, noneGiven } from '../calls/fields.js';
import { filterInWords } from '../calls/filter-in-words.js';
import { categoryKeys, FilterArguments, queryOf } from '../calls/item-filter.js';
import type { Book } from '../core/book/book.js';
import type { Replacement } from '../core/change/batch.js';
import { Batches, type Staged } from '../core/change/batches.js';
import { Entries } from '../core/entry/entries.js';
import type { EntryQuery } from '../core/entry/entry.js';
import { withCategory } from '../core/entry/lines.js';
import { entriesInWords, sentences } from '../wording/phrases.js';
import { invalid, limitReached, nothingToChange } from '../wording/refusals.js';

const MAX_MOVED = 200_000;
const HELD_AT_ONCE = 2000;
const TIMEOUT_MS = 600_000;

export class MoveItems extends FilterArguments implements MoveItemsArgs {
  @Describe('The category to put them in.')
  @IsName()
  toCategory!: string;
}

interface Selection {
  query: EntryQuery;
  count: number;
  /** The keys of the shares that move, or undefined for all. */
  shares?: string[];
  /** The key of the category to move to. */
  category: string;
  /** That category's name. */
  name: string;
  words: string;
}

@Tools()
export class MoveTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly batches: Batches,
  ) {}

  @Tool({
    name: 'move_items',
    description: 'Moves all entries that match the filters to another category (批量改分类).',
    effect: 'write',
    timeoutMs: TIMEOUT_MS,
  })
  async publish(args: MoveItems, call: Call<Staged<Selection>>): Promise<ResultOf<'move_items'>> {
    const { locale } = call;
    const { batch, report } = call.staged;
    const { name, words } = report;
    const entries = entriesInWords(batch.count, locale);
    return this.access.write(args, call, async (book) => ({
      message: sentences(
        locale,
        inLanguage(locale, `已把 ${entries}（${words}）移到“${name}”`, `Moved ${entries} (${words}) to "${name}"`),
      ),
      changeId: await this.batches.publish(batch, book, call, { kind: 'move', label: name }),
      moved: batch.count,
    }));
  }

  @Stage('move_items')
  async stage(args: MoveItems, call: Call): Promise<Staged<Selection>> {
    return this.access.open(args, call, (book) =>
      this.batches.stage(writable(book), call, async (batch) => {
        const selection = await this.select(args, book, call);
        const { query, count, shares, category } = selection;
        const held: Replacement[] = [];
        for await (const entry of this.entries.stream(query)) {
          const lines = withCategory(entry.lines, (key) => !shares || shares.includes(key), category);
          if (held.push({ entry, changes: { lines } }) < HELD_AT_ONCE) continue;
          await batch.replace(held.splice(0));
          call.progress({ done: batch.count, total: count });
        }
        await batch.replace(held);
        // What was counted may have been undone since.
        if (batch.count === 0) throw nothingToMove(selection, call.locale);
        return selection;
      }),
    );
  }

  @Preview('move_items')
  async describe(args: MoveItems, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    return this.access.preview(args, call, async (book) => {
      const { query, count, name, words } = await this.select(args, book, call);
      const versions = createHash('sha256');
      for await (const { entryId, changeId } of this.entries.stream(query)) versions.update(`${entryId} ${changeId}\n`);
      const entries = entriesInWords(count, locale);
      return {
        message: inLanguage(
          locale,
          `把 ${entries}（${words}）移到“${name}”`,
          `Move ${entries} (${words}) to "${name}"`,
        ),
        basis: versions.digest('hex'),
      };
    });
  }

  /** The entries with a matching share that is not in the category already. */
  private async select(args: MoveItems, book: Book, call: Call): Promise<Selection> {
    const { toCategory, book: bookName, ...filter } = args;
    const { categories, locale } = book;
    if (noneGiven(filter)) {
      throw invalid(
        locale,
        '请给出要移动哪些记录，如 category 或 keyword。',
        'Say which entries to move, such as by category or keyword.',
      );
    }
    const [matching, shares] = [queryOf(filter, book, call.currency), categoryKeys(filter, book)];
    const words = filterInWords(filter, book, call);
    const category = categories.resolve(toCategory);
    const movable = { $exists: true, $nin: categories.family(category), ...(shares && { $in: shares }) };
    const query = { ...matching, lines: { $elemMatch: { category: movable } } } as EntryQuery;
    const selection = {
      query,
      count: await this.entries.count(query),
      shares,
      category,
      name: categories.nameOf(category),
      words,
    };
    if (selection.count === 0) throw nothingToMove(selection, locale);
    if (selection.count <= MAX_MOVED) return selection;
    throw limitReached(
      locale,
      `一次最多移动 ${MAX_MOVED} 笔，请缩小范围，或合并分类。`,
      `At most ${MAX_MOVED} entries move at once. Narrow the filters, or merge the category.`,
    );
  }
}

const nothingToMove = ({ name, words }: Selection, locale: string): Error =>
  nothingToChange(
    locale,
    `没有需要移到“${name}”的记录（${words}）。`,
    `There are no entries to move to "${name}" (${words}).`,
  );
