import type { Rule } from '#ledger/api';
import { inLanguage } from '#toolkit';
import { isSplit } from '../calls/content-of.js';
import type { Book } from '../core/book/book.js';
import { TRANSFERS } from '../core/book/categories.js';
import { defined } from '../core/book/part.js';
import type { EntryFacts } from '../core/entry/entry.js';
import type { Evidence } from '../core/entry/evidence.js';
import { mainCategory } from '../core/entry/lines.js';
import { ownLine, reread } from '../matching/corrections.js';
import { brief } from '../wording/phrases.js';

/** As `Rule`, with keys in the place of names. */
export type StoredRule = Rule;

/** A counterparty's words, without the case and punctuation in which banks differ. */
export const ruleKey = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** Gives the function that finds a row's rule: the one with the most words that its counterparty, or else its text, has. */
export function ruleFinder(rules: StoredRule[], { accounts }: Book): (row: Evidence) => StoredRule | undefined {
  const usable = rules.filter(({ account }) => !account || accounts.records.get(account));
  if (usable.length === 0) return () => undefined;
  const byKey = new Map(usable.map((rule) => [ruleKey(rule.counterparty), rule]));
  // Chinese has no spaces between its words, so only a Latin word or a number must be whole.
  const whole = (key: string): string =>
    `${/^[a-z0-9]/.test(key) ? '(?<![a-z0-9])' : ''}${key}${/[a-z0-9]$/.test(key) ? '(?![a-z0-9])' : ''}`;
  const longestFirst = (a: string, b: string): number => b.length - a.length;
  const anyKey = new RegExp([...byKey.keys()].sort(longestFirst).map(whole).join('|'), 'g');
  const found = new Map<string, StoredRule | undefined>();
  const ruleIn = (text = ''): StoredRule | undefined => {
    if (!found.has(text)) found.set(text, byKey.get(ruleKey(text).match(anyKey)?.sort(longestFirst)[0] ?? ''));
    return found.get(text);
  };
  return ({ row, text }) => ruleIn(row!.merchant) ?? ruleIn(text);
}

/**
 * Reads a row as its rule says, and tells whether that changed it. The rule's account is only assumed, and its category
 * is no clue, so the matcher pairs the row as it would have without the rule.
 */
export function applyRule(
  evidence: Evidence,
  { category, account }: StoredRule,
  { accounts, categories }: Book,
): boolean {
  const { facts, row } = evidence;
  const own = ownLine(evidence);
  const other = facts.type === 'transfer' ? facts.lines.find((line) => line !== own)! : undefined;
  if (isSplit(facts) || (other?.account && !other.isAssumed)) return false;
  if (category) {
    const isFiled = categories.current(mainCategory(facts.lines)) === categories.current(category);
    if (other ? evidence.isSettled : isFiled && !row!.doubt) return false;
    reread(evidence, !other ? facts.type : row!.isIncoming ? 'income' : 'expense', { category });
    return true;
  }
  const target = accounts.of(account!);
  const isThere = [own, other].some((line) => line?.account && accounts.current(line.account) === target.key);
  if (isThere || target.currency !== facts.currency || (evidence.isSettled && !other)) return false;
  reread(evidence, 'transfer', { category: TRANSFERS, other: { account: target.key, isAssumed: true } });
  return true;
}

export const ruleView = ({ counterparty, category, account }: StoredRule, { categories, accounts }: Book): Rule =>
  defined({
    counterparty,
    category: category && categories.nameOf(category),
    account: account && accounts.of(account).name,
  });

export function ruleInWords(rule: StoredRule, book: Book): string {
  const { counterparty, category, account } = ruleView(rule, book);
  const outcome = category ?? inLanguage(book.locale, `与${account}之间的转账`, `a transfer with ${account}`);
  return `${brief(counterparty)} → ${outcome}`;
}

/** Without the reference or date that differs from row to row. */
export const withoutReference = (text: string): string =>
  text.replace(/[\s#*:]*(?:\d{5}|\d+[-/.]\d).*/s, '').trim() || text;

export const counterpartyOf = ({ row, text }: Evidence): string => withoutReference(row?.merchant ?? text);

/** The rule that would read later rows as a user has read this one. */
export function ruleLike(row: Evidence, facts: EntryFacts): StoredRule | undefined {
  const counterparty = counterpartyOf(row);
  if (!ruleKey(counterparty) || isSplit(facts)) return undefined;
  if (facts.type !== 'transfer') return { counterparty, category: mainCategory(facts.lines) };
  const { account } = facts.lines[row.row!.isIncoming ? 0 : 1]!;
  return account ? { counterparty, account } : undefined;
}
