import type { AccountKind, ItemType } from '#ledger/api';
import type { Book } from '../core/book/book.js';
import type { Evidence, Row } from '../core/entry/evidence.js';
import type { Amount, Line } from '../core/entry/lines.js';
import { sourceOf } from '../core/entry/origin.js';
import { dayNumber } from '../wording/period.js';
import { type Brand, brandIn } from './wallets.js';

export type Direction = 'out' | 'in';
export const DIRECTIONS: Direction[] = ['out', 'in'];
export const opposite = (direction: Direction): Direction => (direction === 'out' ? 'in' : 'out');

/** Money that leaves or reaches one account. */
export interface End {
  claim: Claim;
  line: Line;
  /** The line's place in its entry. */
  index: number;
  /** After merges. */
  account?: string;
  kind?: AccountKind;
  /** Whether the account's own statement shows it. */
  isStated: boolean;
  /** Above zero, in the account's currency. */
  moved: Amount;
  /** Its amount, and what it was charged in another currency, as keys. */
  amounts: string[];
}

/** Evidence in the form that the matcher compares. */
export class Claim {
  readonly type: ItemType;
  readonly row?: Row;
  /** Two claims of one source are never the same money, since a source lists each payment once. */
  readonly source: string;
  readonly day: number;
  readonly out?: End;
  readonly in?: End;
  /** The other side that a statement's row names. Only that account's own row shows the money arriving there. */
  readonly names?: End;
  /** The claims that are one payment with it so far, itself included. */
  group: Claim[] = [this];
  /** Whether another account has a row that could be its other side. */
  hasOpposite = false;
  /** Worked out when it is first compared, which most claims never are. */
  words?: string[];
  categories?: string[];
  private knownBrand?: Brand | null;

  constructor(
    readonly evidence: Evidence,
    /** The entry that it was part of before this matching. */
    readonly entryId: string,
    readonly book: Book,
  ) {
    const { facts, row, origins } = evidence;
    this.type = facts.type;
    this.row = row;
    this.source = row ? sourceOf(origins![0]!) : 'typed';
    this.day = dayNumber(row?.date ?? facts.date);

    const isTransfer = facts.type === 'transfer';
    const first: Direction = isTransfer || facts.type === 'expense' ? 'out' : 'in';
    const own = row && isTransfer && row.isIncoming ? 'in' : first;
    this[own] = this.endAt(own === first ? 0 : 1);
    const index = isTransfer ? Number(own === first) : this.accountShare();
    if (index < 0) return;
    const other = this.endAt(index);
    if (!row) this[opposite(own)] = other;
    else if (other.account && ((row.kind === 'statement' && !other.isStated) || other.line.isAssumed))
      this.names = other;
    else if (other.account) this[opposite(own)] = other;
  }

  /** Whether a user chose its type, which no row then overrules. */
  get typeStands(): boolean {
    return !this.row || this.row.kind === 'app' || Boolean(this.evidence.isSettled);
  }

  get bookedDay(): number {
    return this.row?.bookedOn ? dayNumber(this.row.bookedOn) : this.day;
  }

  get isFromBill(): boolean {
    return Boolean(this.row) && this.row!.kind !== 'sms';
  }

  /** The wallet that it is from, that a statement's row mentions, or that a user named as its account. */
  get brand(): Brand | undefined {
    this.knownBrand ??= brandIn(this.walletWords()) ?? null;
    return this.knownBrand ?? undefined;
  }

  private walletWords(): string {
    const { row, evidence } = this;
    if (row?.wallet) return row.wallet.name;
    if (row?.kind === 'statement' || row?.kind === 'sms') return evidence.text;
    const wallet = [this.out, this.in].find((end) => end?.kind === 'wallet' && !end.line.isAssumed);
    const account = wallet && this.book.accounts.of(wallet.account!);
    return account ? [account.name, ...account.aliases].join(' ') : '';
  }

  /** A share that goes to an account with statements, as a loan payment's principal does. */
  private accountShare(): number {
    return this.evidence.facts.lines.findIndex(
      ({ account }, index) => index > 0 && account && this.book.accounts.of(account).kind !== 'person',
    );
  }

  private endAt(index: number): End {
    const { lines, currency } = this.evidence.facts;
    const { accounts } = this.book;
    const line = lines[index]!;
    const account = line.account ? accounts.of(line.account) : undefined;
    const own = { currency, amountMinor: Math.abs(line.amountMinor) };
    const charged = line.charged && { ...line.charged, amountMinor: Math.abs(line.charged.amountMinor) };
    return {
      claim: this,
      line,
      index,
      account: account?.key,
      kind: account?.kind,
      isStated: Boolean(account && this.row?.statedBy?.some((key) => accounts.current(key) === account.key)),
      moved: charged ?? own,
      amounts: charged ? [amountKey(own), amountKey(charged)] : [amountKey(own)],
    };
  }
}

const amountKey = ({ amountMinor, currency }: Amount): string => amountMinor + currency;

/** A wallet only passes money on, so the card behind it comes first. Then a statement does, and then any row. */
const trustIn = ({ account, line, kind, isStated, claim }: End): number =>
  !account ? 0 : line.isAssumed ? 1 : 2 + (kind === 'wallet' ? 0 : 4) + (isStated ? 2 : 0) + (claim.row ? 1 : 0);

/** The end that best tells which account a group's money left or reached. */
export function bestEnd(group: Claim[], direction: Direction): End | undefined {
  let best: End | undefined;
  for (const { [direction]: end } of group) if (end && (!best || trustIn(end) > trustIn(best))) best = end;
  return best;
}

const LEAD_ORDER: Row['kind'][] = ['app', 'wallet', 'sms', 'statement'];

const leadRank = ({ row, evidence, out }: Claim): number =>
  !row ? -4 : evidence.isSettled ? -2 : 2 * LEAD_ORDER.indexOf(row.kind) + (out ? 0 : 1);

/** The claim that describes the payment best comes first: the user's words, then the wallet's, then the bank's. */
export const inLeadOrder = (group: Claim[]): Claim[] =>
  group.length === 1 ? group : group.toSorted((a, b) => leadRank(a) - leadRank(b));
