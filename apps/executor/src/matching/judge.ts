import type { PairDoubt } from '../core/entry/evidence.js';
import { dayNumber } from '../wording/period.js';
import { bestEnd, type Claim, type Direction, type End, opposite } from './claim.js';
import { compareCategories, isWithOutsider, shareWords } from './likeness.js';
import { type Brand, hidesFunding } from './wallets.js';

/** What speaks for two claims being one payment. */
export interface Verdict {
  /** Ranks it among its rivals. */
  score: number;
  /** Whether one payment is likelier than two. If not, the pair is only asked about. */
  isLikelier: boolean;
  /** It is made only of what the other pairs leave over, and moves none of them aside. */
  isSecondChoice?: boolean;
  /** Whether their words or categories agree. */
  isAlike: boolean;
  doubt?: PairDoubt;
}

/** The two rows of a transfer are so many days apart at most, unless one names the other's account. */
export const TRANSFER_DAYS = 5;

/** Accounts count most, then words, then days. Staying as it was only breaks a tie. */
const POINTS = {
  account: 100,
  wallet: 30,
  words: 20,
  opposite: 15,
  category: 10,
  dayLate: -2,
  dayEarly: -5,
  asBefore: 1,
};

/** `possible` is a pair whose accounts are unlikely to be the same. */
type AccountFit = 'known' | 'unknown' | 'possible';

interface Likeness {
  words: boolean;
  categories?: 'agree' | 'clash';
  /** Both name the same wallet. */
  wallet: boolean;
}

/** Whether `ours` and the row `theirs` show the same money leaving, or reaching, one account. */
export function asOneLine(ours: Claim, theirs: Claim, direction: Direction): Verdict | undefined {
  if (!mayJoin(ours, theirs, direction)) return undefined;
  const far = compareFarEnds(ours, theirs, direction);
  const near = far !== 'differ' && accountFit(ours, theirs, direction);
  if (!near) return undefined;
  const fit = far === 'agree' ? 'known' : near;
  const likeness = likenessOf(ours, theirs);
  const covered = ours.row?.kind === 'statement' ? coverage(ours, theirs) : 'both';
  const verdict = (isLikelier: boolean, doubt?: PairDoubt): Verdict => {
    const opposites = theirs.hasOpposite ? (ours.type === 'transfer' ? 1 : -1) * POINTS.opposite : 0;
    const points = (fit === 'known' ? POINTS.account : 0) + opposites;
    return verdictOf(ours, theirs, likeness, { isLikelier, doubt, isSecondChoice: covered === 'one' }, points);
  };

  if (fit === 'possible') return isAlike(likeness) ? verdict(false, 'account') : undefined;
  if (covered === 'neither') return likeness.words ? verdict(false, 'day') : undefined;
  if (likeness.categories === 'clash') return verdict(false, 'category');
  if (far === 'changesType') return verdict(false, 'type');
  if (ours.type === 'transfer' && !likeness.words && theirs.group.some(isWithOutsider)) {
    return verdict(fit === 'known', 'purchase');
  }
  if (fit === 'known') return verdict(true);
  if (!ours.isFromBill || likeness.words || likeness.wallet) return verdict(true, 'account');
  // Two bills that name no common account are mostly of two accounts.
  return isAlike(likeness) || Math.abs(theirs.day - ours.day) <= 1 ? verdict(false, 'account') : undefined;
}

/** Whether money that left one account is the money that reached another. */
export function asTransfer(from: Claim, to: Claim): Verdict | undefined {
  const [source, target] = [bestEnd(from.group, 'out')!, bestEnd(to.group, 'in')!];
  if (source.account === target.account || bestEnd(from.group, 'in') || bestEnd(to.group, 'out')) return undefined;
  if (areApart(from, to) || isWithinOneBill(from, to)) return undefined;
  const named = [from.names?.account === target.account, to.names?.account === source.account];
  const elsewhere = [from.names, to.names].filter((end, at) => end && !named[at]);
  if (elsewhere.some((end) => !end!.line.isAssumed)) return undefined;

  const likeness = likenessOf(from, to);
  const isNamed = named.includes(true) || isWalletsOwnTransfer(from, to);
  const stated = [from, to].filter(({ type }) => type === 'transfer').length;
  const possible = [from, to].filter(({ row }) => row?.doubt?.choices.includes('transfer')).length;
  const points = (isNamed ? POINTS.account : 0) + stated * POINTS.wallet + possible * POINTS.opposite;
  const verdict = (isLikelier: boolean, doubt?: PairDoubt): Verdict =>
    verdictOf(from, to, likeness, { isLikelier, doubt }, points);

  const isLate = to.group.every(({ day }) => day - from.day > TRANSFER_DAYS);
  if (isLate) return isNamed ? { ...verdict(true, 'late'), isSecondChoice: true } : undefined;
  if (isNamed) return verdict(true);
  if (elsewhere.length > 0) return verdict(false, 'account');
  const outsiders = [from, to].filter(({ group }) => group.some(isWithOutsider)).length;
  if (outsiders === 2 && to.type === 'refund') return undefined;
  if (outsiders > 0) return verdict(stated > 0 || isAlike(likeness), 'purchase');
  return verdict(true, stated + possible > 0 ? undefined : 'wording');
}

/** A wallet's top-up or cash-out, and a bank's row that names that wallet. */
export const isWalletsOwnTransfer = (a: Claim, b: Claim): boolean =>
  Boolean(a.brand) &&
  a.brand === b.brand &&
  Boolean(a.row?.wallet) !== Boolean(b.row?.wallet) &&
  (a.row?.wallet ? a : b).type === 'transfer';

/** Whether a card's row, which names the wallet, is what paid for a purchase that the wallet lists with no card. */
export function asFunding(purchase: Claim, card: Claim, direction: Direction): Verdict | undefined {
  if (purchase.brand !== card.brand || !mayJoin(purchase, card, direction)) return undefined;
  const likeness = likenessOf(purchase, card);
  const clashes = likeness.categories === 'clash';
  return verdictOf(purchase, card, likeness, { isLikelier: !clashes, doubt: clashes ? 'category' : undefined }, 0);
}

/** Whether a card's smaller row is what was left to pay of a wallet's row after a coupon. */
export function asRestAfterCoupon(purchase: Claim, card: Claim): Verdict | undefined {
  const [whole, rest] = [purchase.out!.moved.amountMinor, card.out!.moved.amountMinor];
  if (rest >= whole || !mayJoin(purchase, card, 'out')) return undefined;
  const likeness = likenessOf(purchase, card);
  if (likeness.categories === 'clash' || !(likeness.wallet || isAlike(likeness))) return undefined;
  const isLikelier = (likeness.wallet || likeness.words) && 2 * rest >= whole;
  return verdictOf(
    purchase,
    card,
    likeness,
    { isLikelier, doubt: 'coupon' },
    Math.round((POINTS.words * rest) / whole),
  );
}

export const areApart = (a: Claim, b: Claim): boolean =>
  a.group.some(({ evidence: one }) =>
    b.group.some(({ evidence: other }) => one.apart?.includes(other.id) || other.apart?.includes(one.id)),
  );

export const wereJoined = (a: Claim, b: Claim): boolean => b.group.some(({ entryId }) => entryId === a.entryId);

const isAlike = ({ words, categories }: Likeness): boolean => words || categories === 'agree';

const brandOf = ({ group }: Claim): Brand | undefined => group.find(({ brand }) => brand)?.brand;

function mayJoin(ours: Claim, theirs: Claim, direction: Direction): boolean {
  if (ours.group === theirs.group || shareSource(ours, theirs, direction) || areApart(ours, theirs)) return false;
  // What went through two different wallets is two payments.
  const [own, other] = [brandOf(ours), brandOf(theirs)];
  return !own || !other || own === other;
}

const shareSource = (a: Claim, b: Claim, direction: Direction): boolean =>
  a.group.some((one) => one[direction] && b.group.some((other) => other[direction] && other.source === one.source));

function likenessOf(ours: Claim, theirs: Claim): Likeness {
  const words = theirs.group.some((claim) => shareWords(ours, claim));
  const categories = compareCategories(ours, theirs.group);
  return {
    words,
    categories: words && categories === 'clash' ? undefined : categories,
    wallet: Boolean(ours.brand) && ours.brand === brandOf(theirs),
  };
}

function verdictOf(
  ours: Claim,
  theirs: Claim,
  likeness: Likeness,
  { isLikelier, doubt, isSecondChoice }: Pick<Verdict, 'isLikelier' | 'doubt' | 'isSecondChoice'>,
  points: number,
): Verdict {
  const late = ours.row?.kind === 'statement' ? theirs.bookedDay - ours.bookedDay : theirs.day - ours.day;
  const score =
    points +
    (likeness.wallet ? POINTS.wallet : 0) +
    (likeness.words ? POINTS.words : 0) +
    (likeness.categories === 'agree' ? POINTS.category : 0) +
    (late < 0 ? -late * POINTS.dayEarly : late * POINTS.dayLate) +
    (wereJoined(ours, theirs) ? POINTS.asBefore : 0);
  return { score, isLikelier, isSecondChoice, isAlike: isAlike(likeness), doubt };
}

const namedAccount = (end?: End): string | undefined => (end?.line.isAssumed ? undefined : end?.account);

/** What the two say of the payment's other end, which only a transfer or a split has. */
function compareFarEnds(ours: Claim, theirs: Claim, near: Direction): 'agree' | 'differ' | 'changesType' | undefined {
  const far = opposite(near);
  const [own, other] = [bestEnd(ours.group, far), bestEnd(theirs.group, far)];
  if (!own && !other) return undefined;
  const isCircular = (end: End | undefined, claim: Claim): boolean =>
    Boolean(namedAccount(end)) && end!.account === namedAccount(bestEnd(claim.group, near));
  if (isCircular(own, theirs) || isCircular(other, ours)) return 'differ';
  if (!own || !other) {
    const stands = (own ? theirs : ours).group.some(({ typeStands, type }) => typeStands && type !== 'transfer');
    return stands ? 'changesType' : undefined;
  }
  if (shareSource(ours, theirs, far) || !own.amounts.some((key) => other.amounts.includes(key))) return 'differ';
  if (!namedAccount(own) || !namedAccount(other)) return undefined;
  return own.account === other.account ? 'agree' : 'differ';
}

function accountFit(ours: Claim, theirs: Claim, direction: Direction): AccountFit | undefined {
  const [own, other] = [bestEnd(ours.group, direction)!, bestEnd(theirs.group, direction)!];
  if (own.account && own.account === other.account) return 'known';
  const { accounts } = ours.book;
  const namesWallet = Boolean(ours.brand) && ours.brand === brandOf(theirs);

  // Naming a wallet leaves open which card funded it. Money that was sent to a wallet has arrived there.
  const isOpen = own.kind === 'wallet' && !ours.row?.wallet && !(direction === 'in' && ours.type === 'transfer');
  if (isOpen && namedAccount(own)) {
    const wallet = theirs.group.find(({ row }) => row?.wallet)?.row!.wallet;
    if (wallet?.account && accounts.current(wallet.account) === own.account) return 'known';
    if (wallet && namesWallet) return wallet.account ? undefined : 'known';
    if (!other.account) return 'unknown';
    return other.kind !== 'bank' && other.kind !== 'card' ? undefined : namesWallet ? 'unknown' : 'possible';
  }
  if (namedAccount(own) && namedAccount(other)) {
    if (namesWallet && ours.row?.wallet && mayBeOneCard(own, other)) return 'unknown';
    const mayHaveFunded = !ours.isFromBill && (own.kind === 'card' || own.kind === 'bank');
    return mayHaveFunded && other.kind === 'wallet' && hidesFunding(other.claim.brand) ? 'possible' : undefined;
  }
  if (hasNoBill(own, other) || hasNoBill(other, own)) return undefined;
  if (namesWallet && ours.row?.wallet && hidesFunding(ours.brand)) return 'known';
  const owner = other.account && accounts.of(other.account).owner;
  const typist = !ours.row && ours.evidence.author;
  return owner && typist && owner !== typist ? 'possible' : 'unknown';
}

/** A wallet names a card by its digits. A statement's account that was given none may be that card. */
function mayBeOneCard(named: End, stated: End): boolean {
  const hasDigits = ({ account, claim }: End): boolean => {
    const { last4, number, name } = claim.book.accounts.of(account!);
    return Boolean(last4 ?? number) || /\d{4}/.test(name);
  };
  const areCards = [named, stated].every(({ kind }) => kind === 'bank' || kind === 'card');
  return areCards && stated.isStated && hasDigits(named) && !hasDigits(stated);
}

/** No bank or wallet lists what was paid in cash, or by another person. */
const hasNoBill = (end: End, { claim: { row } }: End): boolean =>
  Boolean(namedAccount(end) && row && row.kind !== 'app') && (end.kind === 'cash' || end.kind === 'person');

/**
 * Which of two statements cover the other's row. They repeat a row on days that both cover, and just outside those only
 * where they date it differently. An earlier release stored no period.
 */
function coverage(a: Claim, b: Claim): 'both' | 'one' | 'neither' {
  if (a.bookedDay === b.bookedDay) return 'both';
  const covers = ({ row, day }: Claim, other: Claim): boolean =>
    row?.period
      ? other.day >= dayNumber(row.period[0]) && other.day <= dayNumber(row.period[1])
      : Math.abs(other.day - day) <= 1;
  if (a.row!.period && b.row!.period && covers(a, b) && covers(b, a)) return 'both';
  return covers(a, b) || covers(b, a) ? 'one' : 'neither';
}

/** A wallet's bill, or another app's export, says so itself where two of its rows are one transfer. */
function isWithinOneBill({ row: one, type }: Claim, { row: other, type: otherType }: Claim): boolean {
  if (one?.kind === 'app') return one.bill === other?.bill;
  const isSameWallet =
    one?.wallet && one.wallet.name === other?.wallet?.name && one.wallet.account === other.wallet.account;
  return Boolean(isSameWallet) && (type !== 'transfer' || otherType !== 'transfer');
}
