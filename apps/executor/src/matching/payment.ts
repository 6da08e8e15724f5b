import { defined, extended } from '../core/book/part.js';
import { type EntryFacts, factsOf, type StoredEntry } from '../core/entry/entry.js';
import type { Backing, Evidence, StoredEvidence } from '../core/entry/evidence.js';
import { type Line, mainCategory } from '../core/entry/lines.js';
import { namesOnlyWallet } from './wallets.js';

export type Content = EntryFacts & Backing;

/** An entry taken apart into its evidence, or new evidence that has no entry yet. */
export interface Payment {
  entryId: string;
  /** The first gives the entry its words. */
  evidence: Evidence[];
  /** As it is stored. */
  entry?: StoredEntry;
  /** Its evidence has been edited or answered for, so the entry must be written again. */
  isChanged?: boolean;
  /** It is deleted, so it meets nothing. */
  isGone?: boolean;
}

export function paymentOf(entry: StoredEntry): Payment {
  const entryId = entry.entryId.toHexString();
  return { entryId, evidence: evidenceOf(entry, entryId), entry, isGone: entry.deleted };
}

export const typedEvidence = (id: string, facts: EntryFacts, author?: string): Evidence => ({
  id,
  facts,
  text: facts.title,
  category: mainCategory(facts.lines),
  author,
});

/** Edits of an entry's words and categories are written on the entry alone, and belong to its first evidence. */
export function evidenceOf(entry: Content & { author?: string }, entryId: string): Evidence[] {
  const shown = factsOf(entry);
  const [lead, ...others] = (entry.evidence ?? [{}]) as [Partial<Evidence>, ...Evidence[]];
  const { id = entryId, facts } = lead;
  const { title, remark, tags, attachment } = shown;
  const own = facts
    ? extended(facts, { title, remark, tags, attachment, lines: withCategoriesOf(shown, facts) })
    : shown;
  const elsewhere = others.reduce((count, { origins = [] }) => count + origins.length, 0);
  const origins = entry.origins?.slice(0, entry.origins.length - elsewhere);
  // A typed entry that stands alone is known by its present words.
  const first = lead.row || others.length > 0 ? lead : { ...lead, ...typedEvidence(id, own) };
  return [
    extended(first as Evidence, { id, facts: own, origins, author: entry.author }),
    ...others.map((other) => extended(other, {})),
  ];
}

function withCategoriesOf(shown: EntryFacts, own: EntryFacts): Line[] {
  if (shown.type !== own.type) return own.lines;
  if (shown.lines.length === own.lines.length) {
    return own.lines.map((line, at) => (line.category ? { ...line, category: shown.lines[at]!.category } : line));
  }
  return shown.amountMinor === own.amountMinor ? [own.lines[0]!, ...shown.lines.slice(1)] : own.lines;
}

/** The entry that holds this evidence, with `facts` as what it shows. */
export function contentOf(evidence: Evidence[], facts: EntryFacts, entryId: string): Content {
  const [{ id, facts: own, origins: ownOrigins, author, ...lead }, ...others] = evidence as [Evidence, ...Evidence[]];
  if (others.length === 0 && !ownOrigins?.length && !lead.apart && id === entryId) return facts;
  const first: StoredEvidence = defined(
    extended(lead, {
      id: id === entryId ? undefined : id,
      facts: own === facts || movesAlike(own, facts) ? undefined : factsOf(own),
    }),
  );
  const origins = others.length === 0 ? ownOrigins : evidence.flatMap((one) => one.origins ?? []);
  const merchants = evidence.map(({ row }) => row?.merchant);
  return extended(facts, {
    evidence: [first, ...others.map((other) => defined(extended(other, { facts: factsOf(other.facts) })))],
    origins: origins?.length ? origins : undefined,
    merchant: merchants.find((merchant, at) => merchant && (at === 0 || !namesOnlyWallet(merchant))),
  });
}

/** Whether two entries agree in type, sum and accounts. Booking days and categories do not count. */
export function movesAlike(a: EntryFacts, b: EntryFacts): boolean {
  const isAlike = (line: Line | undefined, other: Line | undefined, at: number): boolean =>
    line?.account === other?.account &&
    line?.isAssumed === other?.isAssumed &&
    line?.charged?.amountMinor === other?.charged?.amountMinor &&
    (line?.amountMinor === other?.amountMinor || (at > 0 && !line?.account));
  const longer = a.lines.length > b.lines.length ? a : b;
  return (
    a.type === b.type &&
    a.currency === b.currency &&
    longer.lines.every((_, at) => isAlike(a.lines[at], b.lines[at], at))
  );
}
