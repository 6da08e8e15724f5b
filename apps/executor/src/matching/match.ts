import { inChunks } from '#ledger/bills';
import type { PairDoubt } from '../core/entry/evidence.js';
import { groupBy } from '../core/group-by.js';
import { bestPairs, type Candidate, optionsOf, type Pairing } from './best-pairs.js';
import { bestEnd, type Claim, type Direction, DIRECTIONS, opposite } from './claim.js';
import {
  areApart,
  asFunding,
  asOneLine,
  asRestAfterCoupon,
  asTransfer,
  isWalletsOwnTransfer,
  TRANSFER_DAYS,
  wereJoined,
} from './judge.js';
import { hidesFunding } from './wallets.js';

/** A row is booked from 3 days before its payment to 7 days after. */
export const BOOKING_DAYS: Pairing['days'] = [-3, 7];
/** Of two statements, either may give the day of the payment and the other that of its booking. */
const STATEMENT_DAYS: Pairing['days'] = [-BOOKING_DAYS[1], BOOKING_DAYS[1]];
const ARRIVAL_DAYS: Pairing['days'] = [-TRANSFER_DAYS, BOOKING_DAYS[1]];

/** Two claims that are one payment, or may be. */
export interface Pair {
  sides: [Claim, Claim];
  isJoined: boolean;
  isTransfer: boolean;
  isAlike: boolean;
  /** A sure pair has none. */
  doubt?: PairDoubt;
  rival?: Claim;
}

/**
 * Finds which claims are one payment, and leaves each with its `group`. It starts afresh from the evidence and the
 * users' answers, so the order in which they arrived does not matter. It reads nothing else, and stores nothing.
 *
 * Sources take turns, from the banks' to the user's own. Each is paired one to one with the groups of those before it.
 */
export async function match(claims: Claim[]): Promise<Pair[]> {
  const matching = new Matching(claims);
  const turns = [...groupBy(claims, turnOf)].sort(([a], [b]) => (a < b ? -1 : 1));
  matching.joinAsTold();
  if (turns.length > 1) await matching.noteOpposites();
  for (const [turn, ours] of turns) {
    for (const direction of DIRECTIONS) await matching.pairLines(ours, direction);
    if (turn === WALLETS) await matching.pairWalletsWithCards(ours);
    await matching.endTurn(ours);
  }
  await matching.pairTransfers();
  return matching.pairs();
}

const WALLETS = '1';

/** Wallets share a turn, since no payment is in two of them. A shop's row with no account may be in one. */
function turnOf(claim: Claim): string {
  const { row, source } = claim;
  if (row?.kind === 'statement') return `0 ${source}`;
  if (row?.kind === 'wallet') return claim.out?.account || claim.in?.account || claim.brand ? WALLETS : `2 ${source}`;
  return row?.kind === 'app' ? `3 ${source}` : row ? '4' : '5';
}

class Matching {
  /** The claims whose turn is over. */
  private readonly earlier = new Set<Claim>();
  private readonly found: (Pair & { judge?: Pairing['judge'] })[] = [];

  constructor(private readonly claims: Claim[]) {}

  /** Joins what users have answered to be the same, and rows that came again under new ids. */
  joinAsTold(): void {
    const told = this.claims.filter(({ evidence, row }) => evidence.same ?? row?.renews);
    if (told.length === 0) return;
    const byId = new Map(this.claims.map((claim) => [claim.evidence.id, claim]));
    for (const claim of told) for (const id of claim.evidence.same ?? []) join(claim, byId.get(id) ?? claim);
    for (const claim of told) {
      const first = byId.get(claim.row?.renews ?? '');
      if (!first || first.group === claim.group || areApart(claim, first)) continue;
      const isJoined = !claim.row!.isKept;
      if (isJoined) join(first, claim);
      this.found.push({ sides: [claim, first], isJoined, isTransfer: false, isAlike: true, doubt: 'id' });
    }
  }

  /** A purchase should not take a row that is half of a transfer, while a plain row will do. */
  async noteOpposites(): Promise<void> {
    for (const { left, right, isLikelier } of (await optionsOf(this.transfers())).options) {
      if (isLikelier) left.claim.hasOpposite = right.claim.hasOpposite = true;
    }
  }

  async pairLines(ours: Claim[], direction: Direction): Promise<void> {
    if (this.earlier.size === 0) return;
    const isBacked = (claim: Claim): boolean => Boolean(claim[direction]) && this.earlier.has(claim);
    const open = ours.filter((claim) => claim[direction] && !claim.group.some(isBacked));
    if (open.length === 0) return;
    // The latest turn's claim stands for its group, since its day is the nearest to the payment's.
    const theirs = onePerGroup([...this.earlier].filter(isBacked));
    await this.pair({
      left: onePerGroup(open).map((claim) => candidate(claim, direction, claim[direction]!.account ?? '')),
      right: theirs.map((claim) => {
        const far = bestEnd(claim.group, opposite(direction))?.account;
        return candidate(claim, direction, `${claim.type} ${far} ${claim.hasOpposite}`);
      }),
      days: ours[0]!.row?.kind === 'statement' ? STATEMENT_DAYS : BOOKING_DAYS,
      judge: (a, b) => asOneLine(a, b, direction),
    });
  }

  /** What is left of the wallets' rows once those that name a card have met its rows. */
  async pairWalletsWithCards(ours: Claim[]): Promise<void> {
    if (this.earlier.size === 0) return;
    const judge: Pairing['judge'] = (a, b) => (isWalletsOwnTransfer(a, b) ? asTransfer(a, b) : undefined);
    await this.pair({ ...this.transfers(), judge }, true);

    const alone = (claims: Iterable<Claim>, direction: Direction): Claim[] =>
      [...claims].filter(
        (claim) =>
          claim[direction]?.account &&
          claim.group.every(({ row }) => row?.kind !== (claim.row!.kind === 'wallet' ? 'statement' : 'wallet')) &&
          !bestEnd(claim.group, opposite(direction)),
      );
    const unfunded = ours.filter((claim) => hidesFunding(claim.brand) && ['expense', 'refund'].includes(claim.type));
    for (const direction of unfunded.length > 0 ? DIRECTIONS : []) {
      const candidates = (claims: Claim[]): Candidate[] => claims.map((claim) => candidate(claim, direction, ''));
      await this.pair({
        left: candidates(alone(unfunded, direction).filter((claim) => claim[direction]!.kind === 'wallet')),
        right: candidates(alone(this.earlier, direction)),
        days: BOOKING_DAYS,
        judge: (a, b) => asFunding(a, b, direction),
      });
    }

    const discounted = alone(
      ours.filter(({ row }) => row!.hasCoupon),
      'out',
    );
    if (discounted.length === 0) return;
    const byAccount = (claim: Claim): Candidate => ({ claim, keys: [claim.out!.account!], outcome: '' });
    const right = alone(this.earlier, 'out').map(byAccount);
    await this.pair({ left: discounted.map(byAccount), right, days: BOOKING_DAYS, judge: asRestAfterCoupon });
  }

  async endTurn(ours: Claim[]): Promise<void> {
    await inChunks(ours, (claim) => this.earlier.add(claim));
  }

  async pairTransfers(): Promise<void> {
    await this.pair(this.transfers(), true);
  }

  /** A question is dropped where a later turn has given one of its sides a better partner. */
  pairs(): Pair[] {
    return this.found.filter(({ isJoined, judge, sides }) => isJoined || !judge || judge(...sides));
  }

  /** The rows that show only one end of a payment, and whose type no user has ruled to be another. */
  private transfers(): Pairing {
    const halves = (direction: Direction): Candidate[] => {
      const far = opposite(direction);
      const isHalf = (claim: Claim): boolean =>
        Boolean(claim[direction]?.account && !claim[direction].line.isAssumed) &&
        claim.group.every((one) => one.row && !one[far] && (!one.typeStands || one.type === 'transfer'));
      return onePerGroup(this.claims.filter(isHalf)).map((claim) => candidate(claim, direction, claim.type));
    };
    const right = halves('in');
    return { left: right.length > 0 ? halves('out') : [], right, days: ARRIVAL_DAYS, judge: asTransfer };
  }

  private async pair(pairing: Pairing, isTransfer = false): Promise<void> {
    const { judge } = pairing;
    await inChunks(await bestPairs(pairing), (option) => {
      const { left, right, isLikelier, isAlike, rival } = option;
      const sides: Pair['sides'] = [left.claim, right.claim];
      // A group with two ends can be on both sides of one round, so an earlier pair of it may have ruled this one out.
      if (sides.some(({ group }) => group.length > 1) && !judge(...sides)) return;
      const doubt = option.doubt ?? (rival && 'rival');
      const isKept = isLikelier && staysKept(sides, isTransfer, !doubt);
      const isJoined = isLikelier && !isKept;
      const shown: Pair['sides'] = isJoined && !isTransfer ? [left.claim, onSameAccount(...sides)] : sides;
      if (isJoined) join(right.claim, left.claim);
      this.found.push({ sides: shown, isJoined, isTransfer, isAlike, doubt: isKept ? 'kept' : doubt, rival, judge });
    });
  }
}

/** Keeping spares only pairs that change no total, and sure pairs of two bills that no release had counted twice. */
function staysKept(sides: Pair['sides'], isTransfer: boolean, isSure: boolean): boolean {
  if (!sides.some(({ row }) => row?.isKept) || wereJoined(...sides)) return false;
  if (isTransfer && sides.every(({ type, names }) => type === 'transfer' && !names)) return false;
  if (sides.some(({ row }) => row?.isKept === 'always')) return true;
  return !isSure || !sides.every(({ isFromBill }) => isFromBill) || sides.every(({ row }) => row!.format);
}

/** The claim of `theirs`' group that a pair rests on: the card's row, where `ours` names the card that funded a wallet. */
function onSameAccount(ours: Claim, theirs: Claim): Claim {
  const agrees = (claim: Claim): boolean =>
    DIRECTIONS.some((direction) => claim[direction]?.account && claim[direction].account === ours[direction]?.account);
  return agrees(theirs) ? theirs : (theirs.group.find(agrees) ?? theirs);
}

function join(a: Claim, b: Claim): void {
  if (a.group === b.group) return;
  const group = [...a.group, ...b.group];
  for (const claim of group) claim.group = group;
}

/** The last of each group. */
const onePerGroup = (claims: Claim[]): Claim[] => [...new Map(claims.map((claim) => [claim.group, claim])).values()];

function candidate(claim: Claim, direction: Direction, outcome: string): Candidate {
  const { group } = claim;
  const keys =
    group.length === 1
      ? claim[direction]!.amounts
      : [...new Set(group.flatMap((one) => one[direction]?.amounts ?? []))];
  return { claim, keys, outcome };
}
