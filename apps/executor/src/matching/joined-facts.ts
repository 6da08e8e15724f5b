import { TRANSFERS } from '../core/book/categories.js';
import { type EntryFacts, factsOf } from '../core/entry/entry.js';
import { type Line, mainCategory, plainLines } from '../core/entry/lines.js';
import { bestEnd, type Claim, DIRECTIONS, type End } from './claim.js';

/** The one entry that a group makes: its first claim's words and type, on the accounts that its rows show. */
export function joinedFacts(group: Claim[]): EntryFacts {
  const lead = group[0]!;
  const ends = { out: bestEnd(group, 'out'), in: bestEnd(group, 'in') };
  let facts = withUsersWords(group);
  if (ends.out && ends.in && !(lead.out && lead.in) && facts.type !== 'transfer') {
    facts = { ...facts, type: 'transfer', lines: plainLines('transfer', TRANSFERS, facts.amountMinor) };
  }
  if (ends.out?.isStated && !lead.evidence.isSettled && group.some(({ row }) => row?.hasCoupon)) {
    facts = reducedTo(ends.out, facts);
  }
  // Only another ledger's export gives booking days that no statement in this book backs.
  const lines = facts.lines.map(({ date, ...line }): Line =>
    date && lead.row?.kind === 'app' ? { ...line, date } : line,
  );
  for (const direction of DIRECTIONS) {
    const index = facts.type === 'transfer' ? Number(direction === 'in') : lead[direction]?.index;
    const end = ends[direction];
    if (index !== undefined && end?.account) lines[index] = onAccount(lines[index]!, end, facts);
  }
  return { ...facts, lines };
}

/** What a user wrote on any of the entries outlives their joining. */
function withUsersWords([lead, ...others]: Claim[]): EntryFacts {
  const facts = factsOf(lead!.evidence.facts);
  const { row, text } = lead!.evidence;
  for (const other of others.map(({ evidence }) => evidence)) {
    const { title, remark, tags, attachment, type, lines, amountMinor, currency } = other.facts;
    facts.remark ||= remark;
    facts.tags ??= tags;
    facts.attachment ??= attachment;
    if (!row) continue;
    if (facts.title === text && title !== other.text) facts.title = title;
    const isRefiled = mainCategory(facts.lines) === row.filedAs && mainCategory(lines) !== other.row?.filedAs;
    const hasSameSum = type === facts.type && amountMinor === facts.amountMinor && currency === facts.currency;
    if (isRefiled && hasSameSum && type !== 'transfer') facts.lines = [facts.lines[0]!, ...lines.slice(1)];
  }
  return facts;
}

/** A coupon is no spending, so the entry is what the card paid. The largest share bears the difference. */
function reducedTo({ moved }: End, facts: EntryFacts): EntryFacts {
  const saved = facts.amountMinor - moved.amountMinor;
  const [own, ...shares] = facts.lines as [Line, ...Line[]];
  const largest = shares.reduce((a, b) => (b.amountMinor > a.amountMinor ? b : a));
  if (moved.currency !== facts.currency || saved >= largest.amountMinor) return facts;
  const reduced = shares.map((share) =>
    share === largest ? { ...share, amountMinor: share.amountMinor - saved } : share,
  );
  return { ...facts, amountMinor: moved.amountMinor, lines: [{ ...own, amountMinor: -moved.amountMinor }, ...reduced] };
}

function onAccount({ category, amountMinor, date }: Line, end: End, facts: EntryFacts): Line {
  const { line, moved, isStated, claim } = end;
  const bookedOn = isStated ? (claim.row!.bookedOn ?? claim.row!.date) : date;
  const charged = { currency: moved.currency, amountMinor: Math.sign(amountMinor) * moved.amountMinor };
  return {
    account: line.account,
    ...(category && { category }),
    amountMinor,
    ...(moved.currency !== facts.currency && { charged }),
    ...(bookedOn && bookedOn !== facts.date && { date: bookedOn }),
    ...(line.isAssumed && { isAssumed: true }),
  };
}
