import type { Book } from '../book.js';
import type { Party } from '../grammar/parties.js';
import type { PlannedCall } from '../step.js';

/** Resolves the accounts and people that a message names, and collects those that must be added or chosen first. */
export class AccountNames {
  /** The calls that add the accounts which the book lacks. */
  readonly additions: PlannedCall[] = [];
  /** The choices for the first party that fits several accounts. */
  choices?: string[];

  /** `chosen`: the accounts that the user has named in answer to a question. */
  constructor(
    private readonly book: Book,
    private readonly chosen: string[],
  ) {}

  /** `mayBeCard` is false where a bank's name can only mean its current account, as the side of a transfer. */
  of(party: Party | undefined, { mayBeCard = false, currency = '' } = {}): string | undefined {
    if (!party || party.vague) return undefined;
    const banks = party.fits.filter(({ kind }) => kind === party.kind);
    const names = (!mayBeCard && banks.length > 0 ? banks : party.fits).map(({ name }) => name);
    if (names.length > 1 && !names.some((name) => this.chosen.includes(name))) this.choices ??= names;
    if (names.length > 0) return names.find((name) => this.chosen.includes(name)) ?? names[0];

    const { name, kind, last4 } = party;
    if (!this.additions.some(({ args }) => args.name === name)) {
      const more = { ...(last4 && { last4 }), ...(currency && { currency }) };
      this.additions.push({ name: 'edit_account', args: { action: 'add', name, kind, ...more } });
    }
    return name;
  }

  currencyOf(name: string | undefined): string {
    const added = this.additions.find(({ args }) => args.name === name)?.args.currency as string | undefined;
    return added ?? this.book.accounts.find((account) => account.name === name)?.currency ?? this.book.currency;
  }
}
