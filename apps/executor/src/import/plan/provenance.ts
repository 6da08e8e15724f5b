import type { BillRow, Identity } from '#ledger/bills';
import type { StoredEntry } from '../../core/entry/entry.js';
import type { Evidence } from '../../core/entry/evidence.js';
import { identityIn, isFrom, toOrigin } from '../../core/entry/origin.js';
import { type Payment, paymentOf } from '../../matching/payment.js';

/** A row that an earlier import brought in. */
export interface Known {
  payment: Payment;
  evidence: Evidence;
}

/** An export's row also stands for the entry that it was first recorded as. */
export function originsOf({ source, identity, firstId }: BillRow): string[] {
  const first = firstId && firstId !== identity.key ? [toOrigin(source, { key: firstId, party: '', text: '' })] : [];
  return [...first, toOrigin(source, identity)];
}

/** The rows of one source that an entry stands for. */
export const identitiesOf = ({ origins = [] }: Pick<StoredEntry, 'origins'>, source: string): Identity[] =>
  origins.filter((origin) => isFrom(source, origin)).map(identityIn);

export function spanOf(dates: string[]): [first: string, last: string] {
  const days = [...new Set(dates)].sort();
  return [days[0]!, days.at(-1)!];
}

/** The entries that an import has looked up, each taken apart once, so that all its changes to one come together. */
export class Opened {
  private readonly byId = new Map<string, Payment>();

  get all(): Payment[] {
    return [...this.byId.values()];
  }

  find(entryId: string): Payment | undefined {
    return this.byId.get(entryId);
  }

  /** An entry's rows of one source. */
  rowsOf(entry: StoredEntry, source: string): (Known & { identity: Identity })[] {
    const id = entry.entryId.toHexString();
    const payment = this.byId.get(id) ?? this.byId.set(id, paymentOf(entry)).get(id)!;
    return payment.evidence.flatMap((evidence) =>
      identitiesOf(evidence, source).map((identity) => ({ payment, evidence, identity })),
    );
  }
}

/** Lets known evidence stand for one more row, which adds nothing to it. */
export function alsoStandFor({ payment, evidence }: Known, origins: string[]): void {
  evidence.origins = [...new Set([...(evidence.origins ?? []), ...origins])];
  payment.isChanged = true;
}
