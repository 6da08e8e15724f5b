import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { inChunks } from '#ledger/bills';
import { Types } from '#toolkit';
import type { Book } from '../core/book/book.js';
import { defined, extended } from '../core/book/part.js';
import { factsOf, type StoredEntry } from '../core/entry/entry.js';
import type { Evidence, StoredReview } from '../core/entry/evidence.js';
import { bestEnd, Claim, inLeadOrder } from './claim.js';
import { joinedFacts } from './joined-facts.js';
import { match, type Pair } from './match.js';
import { type Content, contentOf, type Payment } from './payment.js';

/** What the matcher made of some payments. */
export interface Matched {
  payments: Payment[];
  claims: Claim[];
  pairs: Pair[];
}

/** One entry as it should be. */
export interface Revision {
  entryId: string;
  /** As it is stored. A new entry has none. */
  entry?: StoredEntry;
  /** Null where it has become part of another entry. */
  content: Content | null;
  evidence: Evidence[];
  /** Whether it differs from what is stored. */
  isChanged: boolean;
  isDeleted?: true;
}

export async function matchPayments(payments: Payment[], book: Book): Promise<Matched> {
  const claims: Claim[] = [];
  await inChunks(payments, ({ evidence, entryId, isGone }) => {
    if (!isGone) for (const one of evidence) claims.push(new Claim(one, entryId, book));
  });
  return { payments, claims, pairs: await match(claims) };
}

/** Lets only the rows stay kept whose pair was left open for that reason. The others may meet what comes later. */
export function releaseUnpaired(rows: Evidence[], { pairs }: Matched): void {
  const open = pairs.filter(({ isJoined, doubt }) => !isJoined && (doubt === 'kept' || doubt === 'id'));
  const kept = new Set(open.flatMap(({ sides }) => sides.map(({ evidence }) => evidence)));
  for (const evidence of rows) if (!kept.has(evidence)) delete evidence.row!.isKept;
}

/** Turns the matcher's groups into entries, each with its open reviews. It stores nothing. */
export async function regroup({ payments, claims, pairs }: Matched): Promise<Revision[]> {
  const byId = new Map(payments.map((payment) => [payment.entryId, payment]));
  const revisions = new Map<Claim[], Revision>();
  const heirs = new Set<Payment>();
  const intact = new Set<Revision>();
  await inChunks(claims, ({ group }) => {
    if (revisions.has(group)) return;
    const ordered = inLeadOrder(group);
    const heir = heirOf(ordered, byId);
    const isIntact = heir?.evidence.length === group.length && group.every(({ entryId }) => entryId === heir.entryId);
    const revision = isIntact && heir.entry && !heir.isChanged ? asStored(heir) : revised(ordered, heir);
    revisions.set(group, revision);
    if (heir) heirs.add(heir);
    if (isIntact) intact.add(revision);
  });

  const reviews = reviewsOf(pairs, revisions);
  const all: Revision[] = [];
  await inChunks([...revisions.values()], (revision) => {
    const old = revision.entry?.reviews;
    const found = reviews.get(revision) ?? [];
    // A question about an entry that was not loaded cannot have been settled here.
    const unseen = intact.has(revision)
      ? old?.filter((one) => one.with && !byId.has(one.with) && !isAnswered(one, revision))
      : undefined;
    const open = unseen?.length
      ? [...unseen, ...found.filter(({ id, doubt }) => doubt && !unseen.some((one) => one.id === id))]
      : found;
    if (open.length > 0 || old) {
      revision.content = extended(revision.content!, { reviews: open.length > 0 ? open : undefined });
      revision.isChanged ||= !isDeepStrictEqual(revision.content.reviews, old);
    }
    all.push(revision);
  });
  for (const payment of payments) {
    const { entryId, entry, evidence, isGone, isChanged } = payment;
    if (!entry || heirs.has(payment) || (isGone && !isChanged)) continue;
    const content = isGone ? contentOf(evidence, factsOf(entry), entryId) : null;
    all.push({ entryId, entry, content, evidence: isGone ? evidence : [], isChanged: true, isDeleted: true });
  }
  return all;
}

const isAnswered = ({ sides }: StoredReview, { evidence }: Revision): boolean =>
  evidence.some(
    ({ id, same = [], apart = [] }) => sides.includes(id) && [...same, ...apart].some((other) => sides.includes(other)),
  );

/** The payment whose entry the group goes on as. A typed entry keeps its id, and otherwise one that is stored does. */
function heirOf(group: Claim[], byId: Map<string, Payment>): Payment | undefined {
  const led = group.flatMap(({ evidence, entryId }) =>
    byId.get(entryId)!.evidence[0] === evidence ? byId.get(entryId)! : [],
  );
  return group[0]!.row ? (led.find(({ entry }) => entry) ?? led[0]) : led[0];
}

const asStored = ({ entryId, entry, evidence }: Payment): Revision => ({
  entryId,
  entry,
  content: entry!,
  evidence,
  isChanged: false,
});

function revised(group: Claim[], heir?: Payment): Revision {
  const entryId = heir?.entryId ?? new Types.ObjectId().toHexString();
  const evidence = group.map((claim) => claim.evidence);
  const isAsItCame = group.length === 1 && heir && !heir.entry;
  const facts = isAsItCame ? evidence[0]!.facts : joinedFacts(group);
  return { entryId, entry: heir?.entry, content: contentOf(evidence, facts, entryId), evidence, isChanged: true };
}

const reviewId = (sides: string[]): string =>
  createHash('sha256').update(sides.toSorted().join()).digest('hex').slice(0, 12);

export function reviewOf({ sides: claims, doubt, isJoined, isTransfer }: Pair, other?: string): StoredReview {
  const sides = claims.map(({ evidence }) => evidence.id);
  return defined({
    id: reviewId(sides),
    sides,
    doubt,
    isJoined: isJoined || undefined,
    isTransfer: isTransfer || undefined,
    with: other,
  });
}

function reviewsOf(pairs: Pair[], revisions: Map<Claim[], Revision>): Map<Revision, StoredReview[]> {
  const reviews = new Map<Revision, StoredReview[]>();
  const asked = new Set<Revision>();
  const ids = new Set<string>();
  for (const pair of pairs) {
    const { sides: claims, doubt, isJoined, rival } = pair;
    const id = doubt && reviewOf(pair).id;
    if (!id || ids.has(id)) continue;
    ids.add(id);
    const both = claims.map(({ group }) => revisions.get(group)!);
    // An entry that is written anyway holds it, so that the other's own change can still be undone.
    const holder =
      both.find(({ entry }) => entry?.reviews?.some((old) => old.id === id)) ??
      both.find(({ isChanged }) => isChanged) ??
      both[0]!;
    const other = isJoined ? doubt === 'rival' && revisions.get(rival!.group) : both.find((one) => one !== holder);
    reviews.set(holder, [...(reviews.get(holder) ?? []), reviewOf(pair, other ? other.entryId : undefined)]);
    for (const revision of both) asked.add(revision);
  }
  for (const [group, revision] of revisions) {
    const { id, row, isSettled } = revision.evidence[0]!;
    if (!row?.doubt || isSettled || asked.has(revision) || (bestEnd(group, 'out') && bestEnd(group, 'in'))) continue;
    reviews.set(revision, [{ id: reviewId([id]), sides: [id] }]);
  }
  return reviews;
}
