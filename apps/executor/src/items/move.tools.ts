import { createHash } from 'node:crypto';
import { type Call, Describe, inLanguage, type Outcome, Preview, type Proposal, Stage, Tool, Tools } from '#toolkit';
import type { Batch, Replacement } from '../changes/batch.js';
import { Batches } from '../changes/batches.js';
import { IsCategory } from '../ledger/fields.js';
import type { Ledger } from '../ledger/ledger.js';
import { Ledgers } from '../ledger/ledgers.js';
import { entriesInWords, sentences } from '../wording/phrases.js';
import { invalid, limitReached, nothingToChange } from '../wording/refusals.js';
import { filterInWords } from './filter-in-words.js';
import { ItemFilter, queryOf } from './item-filter.js';
import type { ItemQuery } from './item.js';
import { Items } from './items.js';

const MOST_MOVED = 200_000;
const HELD_AT_ONCE = 2000;
const TIMEOUT_MS = 600_000;

export class MoveItems extends ItemFilter {
  @Describe('The category to put them in.')
  @IsCategory()
  toCategory!: string;
}

interface Selection {
  query: ItemQuery;
  count: number;
  /** The key of the category to move to. */
  category: string;
  /** That category's name. */
  name: string;
  words: string;
}

interface StagedMove {
  batch: Batch;
  report: Selection;
}

@Tools()
export class MoveTools {
  constructor(
    private readonly ledgers: Ledgers,
    private readonly items: Items,
    private readonly batches: Batches,
  ) {}

  @Tool({
    name: 'move_items',
    description: 'Moves all entries that match the filters to another category (批量改分类).',
    effect: 'write',
    timeoutMs: TIMEOUT_MS,
  })
  async publish(_args: MoveItems, call: Call<StagedMove>): Promise<Outcome & { changeId: string; moved: number }> {
    const { locale } = call;
    const { batch, report } = call.staged;
    const { name, words } = report;
    const entries = entriesInWords(batch.count, locale);
    return {
      message: sentences(
        locale,
        inLanguage(locale, `已把 ${entries}（${words}）移到“${name}”`, `Moved ${entries} (${words}) to "${name}"`),
      ),
      changeId: await this.batches.publish(batch, call, 'move', name),
      moved: batch.count,
    };
  }

  @Stage('move_items')
  async stage(args: MoveItems, call: Call): Promise<StagedMove> {
    return this.batches.stage(call, async (batch) => {
      const selection = await this.select(args, batch.ledger, call);
      const { query, count, category } = selection;
      const held: Replacement[] = [];
      for await (const item of this.items.stream(query)) {
        if (held.push({ item, changes: { category } }) < HELD_AT_ONCE) continue;
        await batch.replace(held.splice(0));
        call.progress({ done: batch.count, total: count });
      }
      await batch.replace(held);
      return selection;
    });
  }

  @Preview('move_items')
  async describe(args: MoveItems, call: Call): Promise<Proposal> {
    const { locale } = call;
    const { query, count, name, words } = await this.select(args, await this.ledgers.read(call), call);
    const versions = createHash('sha256');
    for await (const { itemId, changeId } of this.items.stream(query)) versions.update(`${itemId} ${changeId}\n`);
    const entries = entriesInWords(count, locale);
    return {
      message: inLanguage(locale, `把 ${entries}（${words}）移到“${name}”`, `Move ${entries} (${words}) to "${name}"`),
      basis: versions.digest('hex'),
    };
  }

  /** The entries that match, less those that are in the category already. */
  private async select({ toCategory, ...filter }: MoveItems, ledger: Ledger, call: Call): Promise<Selection> {
    const { locale } = call;
    const { categories } = ledger;
    if (Object.values(filter).every((value) => value === undefined)) {
      throw invalid(
        locale,
        '请给出要移动哪些记录，如 category 或 keyword。',
        'Say which entries to move, such as by category or keyword.',
      );
    }
    const matching = queryOf(filter, ledger, call);
    const words = filterInWords(filter, categories, call);
    const category = categories.resolve(toCategory);
    const name = categories.nameOf(category);
    const query = { ...matching, $nor: [{ category: { $in: categories.family(category) } }] };
    const count = await this.items.count(query);
    if (count === 0)
      throw nothingToChange(
        locale,
        `没有需要移到“${name}”的记录（${words}）。`,
        `There are no entries to move to "${name}" (${words}).`,
      );
    if (count > MOST_MOVED) {
      throw limitReached(
        locale,
        `一次最多移动 ${MOST_MOVED} 笔，请缩小范围，或合并分类。`,
        `At most ${MOST_MOVED} entries move at once. Narrow the filters, or merge the category.`,
      );
    }
    return { query, count, category, name, words };
  }
}
