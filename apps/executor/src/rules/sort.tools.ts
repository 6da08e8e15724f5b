import { createHash } from 'node:crypto';
import { MAX_TITLE_LENGTH } from '#ledger/bills';
import type { ListUnsortedArgs, SortMerchantsArgs, SortResult, UnsortedMerchants } from '#ledger/api';
import { type Call, inLanguage, Preview, type Proposal, Stage, Tool, Tools, Type, ValidateNested } from '#toolkit';
import { BookAccess, writable } from '../calls/book-access.js';
import { BookArgument, IsList, IsName, IsPageNum, IsText } from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import { OTHER } from '../core/book/categories.js';
import type { Replacement } from '../core/change/batch.js';
import { Batches, type Staged } from '../core/change/batches.js';
import { Entries } from '../core/entry/entries.js';
import type { StoredEntry } from '../core/entry/entry.js';
import { withCategory } from '../core/entry/lines.js';
import { groupBy } from '../core/group-by.js';
import { brief, entriesInWords, labelled, listed, semicolons, sentences } from '../wording/phrases.js';
import { invalid, nothingToChange } from '../wording/refusals.js';
import { ruleKey } from './rule.js';
import { Rules } from './rules.js';
import { MERCHANTS_PER_PAGE, Unsorted, unsortedIn } from './unsorted.js';

const MAX_GROUPS = 100;
const MAX_MERCHANTS = 500;
const HELD_AT_ONCE = 2000;
const TIMEOUT_MS = 600_000;

export class ListUnsorted extends BookArgument implements ListUnsortedArgs {
  @IsPageNum() pageNum?: number;
}

export class MerchantGroup {
  @IsName() category!: string;
  @IsList(MAX_MERCHANTS) @IsText(MAX_TITLE_LENGTH, true) merchants!: string[];
}

export class SortMerchants extends BookArgument implements SortMerchantsArgs {
  @IsList(MAX_GROUPS) @ValidateNested({ each: true }) @Type(() => MerchantGroup) groups!: MerchantGroup[];
}

/** The category's key for each merchant. */
type Sorting = Map<string, string>;

@Tools()
export class SortTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly batches: Batches,
    private readonly unsorted: Unsorted,
    private readonly rules: Rules,
  ) {}

  @Tool({
    name: 'list_unsorted',
    description: 'Lists the merchants whose entries are under Other (整理“其他”), for sort_merchants.',
    effect: 'read',
  })
  async list(args: ListUnsorted, call: Call): Promise<UnsortedMerchants> {
    return this.access.read(args, call, async (book) => {
      const { categories, locale } = book;
      const { merchants, total } = await this.unsorted.page(book, args.pageNum ?? 1);
      const pages = Math.ceil(total / MERCHANTS_PER_PAGE);
      const message = sentences(
        locale,
        inLanguage(locale, `“其他”下有 ${total} 个商家`, `Merchants under Other: ${total}`),
        pages > 1 && inLanguage(locale, `共 ${pages} 页`, `There are ${pages} pages`),
      );
      const names = categories.keys.filter((key) => key !== OTHER).map((key) => categories.nameOf(key));
      return { message, merchants, total, categories: names };
    });
  }

  @Tool({
    name: 'sort_merchants',
    description:
      "Moves merchants' entries out of Other, and makes rules of it for later bills. Leave out a merchant that you cannot tell.",
    effect: 'write',
    timeoutMs: TIMEOUT_MS,
  })
  async publish(args: SortMerchants, call: Call<Staged<Sorting>>): Promise<SortResult> {
    const { batch, report: sorting } = call.staged;
    const entries = entriesInWords(batch.count, call.locale);
    const names = [...new Set(sorting.values())].map((key) => batch.book.categories.nameOf(key));
    const heading = inLanguage(call.locale, `已整理 ${entries}，并存为规则`, `Sorted ${entries}, and kept the rules`);
    const rules = [...sorting].flatMap(([counterparty, category]) =>
      ruleKey(counterparty) ? { counterparty, category } : [],
    );
    return this.access.write(args, call, async (book) => {
      const effects = await this.rules.writing(book, rules);
      return {
        message: sentences(call.locale, inWords(heading, sorting, batch.book)),
        changeId: await this.batches.publish(batch, book, call, {
          kind: 'move',
          label: listed(call.locale, names),
          effects,
        }),
        moved: batch.count,
        rules: effects.length,
      };
    });
  }

  @Stage('sort_merchants')
  async stage(args: SortMerchants, call: Call): Promise<Staged<Sorting>> {
    return this.access.open(args, call, (book) =>
      this.batches.stage(writable(book), call, async (batch) => {
        const other = book.categories.family(OTHER);
        const held: Replacement[] = [];
        const sorting = await this.visit(args, book, async (entry, category) => {
          const lines = withCategory(entry.lines, (key) => other.includes(key), category);
          if (held.push({ entry, changes: { lines } }) === HELD_AT_ONCE) await batch.replace(held.splice(0));
        });
        await batch.replace(held);
        return sorting;
      }),
    );
  }

  @Preview('sort_merchants')
  async describe(args: SortMerchants, call: Call): Promise<Proposal | null> {
    return this.access.preview(args, call, async (book) => {
      const versions = createHash('sha256');
      let count = 0;
      const sorting = await this.visit(args, book, ({ entryId, changeId }) => {
        versions.update(`${entryId} ${changeId}\n`);
        count++;
      });
      const entries = entriesInWords(count, call.locale);
      const heading = inLanguage(
        call.locale,
        `整理“其他”下的 ${entries}，并存为规则`,
        `Sort ${entries} out of Other, and keep the rules`,
      );
      return { message: inWords(heading, sorting, book), basis: versions.digest('hex') };
    });
  }

  private async visit(
    { groups }: SortMerchants,
    book: Book,
    each: (entry: StoredEntry, category: string) => Promise<void> | void,
  ): Promise<Sorting> {
    const { categories, locale } = book;
    const asked = new Map<string, string>();
    for (const { category, merchants } of groups.filter((group) => categories.find(group.category) !== OTHER)) {
      for (const merchant of merchants) {
        if ((asked.get(merchant) ?? category) !== category) throw inTwoGroups(merchant, locale);
        asked.set(merchant, category);
      }
    }
    if (asked.size === 0) throw nothingToChange(locale, '没有给出要整理的商家。', 'No merchant was given a category.');
    const sorting: Sorting = new Map(
      [...asked].map(([merchant, category]) => [merchant, categories.resolve(category)]),
    );
    for await (const entry of this.entries.stream(unsortedIn(book, [...asked.keys()]))) {
      await each(entry, sorting.get(entry.merchant ?? entry.title)!);
    }
    return sorting;
  }
}

const inTwoGroups = (merchant: string, locale: string): Error =>
  invalid(locale, `“${brief(merchant)}”出现在两个分类里。`, `"${brief(merchant)}" is in two categories.`);

function inWords(heading: string, sorting: Sorting, { categories, locale }: Book): string {
  const groups = [...groupBy([...sorting], ([, key]) => key)].map(([key, pairs]) => {
    const merchants = pairs.map(([merchant]) => brief(merchant));
    return `${listed(locale, merchants, MERCHANTS_PER_PAGE)} → ${categories.nameOf(key)}`;
  });
  return labelled(locale, heading, semicolons(locale, groups));
}
