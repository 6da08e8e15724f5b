import type { Grouping } from '#ledger/api';
import { inLanguage } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { fold } from '../core/book/names.js';
import type { Sum, SumOptions } from '../core/entry/entries.js';
import { groupBy } from '../core/group-by.js';
import { merchantKey, merchantName } from './merchants.js';

export interface Label {
  key: string;
  name: string;
  isOther?: true;
}

/** The sums of one currency that have one label. */
export interface Group extends Label {
  currency: string;
  sums: Sum[];
}

interface Way {
  /** What the sums must tell apart. */
  needs: SumOptions;
  labelsOf(sum: Sum, book: Book): Label[];
}

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

/** Monday is 0. */
export const weekdayOf = (date: string): number => (new Date(date).getUTCDay() + 6) % 7;

const other = ({ locale }: Book, chinese: string, english: string): Label[] => [
  { key: '', name: inLanguage(locale, chinese, english), isOther: true },
];

const member = (key: string, { members }: Book): Label[] => [{ key, name: members.authorOf(key).name }];

export const GROUPINGS: Record<Grouping, Way> = {
  category: {
    needs: {},
    labelsOf: ({ category }, { categories }) => [
      { key: categories.current(category), name: categories.nameOf(category) },
    ],
  },
  merchant: {
    needs: { apart: ['merchant'] },
    labelsOf: ({ merchant }) => [{ key: merchantKey(merchant!), name: merchantName(merchant!) }],
  },
  account: {
    needs: { apart: ['account'] },
    labelsOf({ account }, book) {
      if (!account) return other(book, '未记账户', 'No account');
      const { key, name } = book.accounts.of(account);
      return [{ key, name }];
    },
  },
  owner: {
    needs: { apart: ['account', 'author'] },
    labelsOf({ account, author }, book) {
      const paid = account ? book.accounts.of(account) : undefined;
      // What no account of the household's paid counts for whoever recorded it.
      if (!paid || paid.kind === 'person') return member(author!, book);
      return paid.owner ? member(paid.owner, book) : other(book, '共同', 'Joint');
    },
  },
  member: { needs: { apart: ['author'] }, labelsOf: ({ author }, book) => member(author!, book) },
  tag: {
    needs: {},
    labelsOf: ({ tags }, book) => (tags?.length ? tagLabels(tags) : other(book, '无标签', 'No tag')),
  },
  weekday: {
    needs: { by: 'day' },
    labelsOf({ period }, { locale }) {
      const day = weekdayOf(period!);
      return [{ key: String(day), name: inLanguage(locale, `周${'一二三四五六日'[day]}`, WEEKDAYS[day]!) }];
    },
  },
};

export const tagLabels = (tags: string[] = []): Label[] => tags.map((name) => ({ key: fold(name), name }));

/** A label that is spelled in several ways gets its commonest spelling, in every currency. */
export function groupsOf(sums: Sum[], labelsOf: (sum: Sum) => Label[]): Group[] {
  const labelled = sums.flatMap((sum) => labelsOf(sum).map((label) => ({ label, sum })));
  return [...groupBy(labelled, ({ label }) => label.key).values()].flatMap((own) => {
    const uses = new Map<string, number>();
    for (const { label, sum } of own) uses.set(label.name, (uses.get(label.name) ?? 0) + Math.abs(sum.shares));
    const [name] = [...uses].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1))[0]!;
    return [...groupBy(own, ({ sum }) => sum.currency)].map(([currency, rows]) => ({
      ...own[0]!.label,
      name,
      currency,
      sums: rows.map(({ sum }) => sum),
    }));
  });
}
