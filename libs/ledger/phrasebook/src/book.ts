import { z } from 'zod';
import type { Names } from '#contracts';
import type { AccountKind } from '#ledger/api';

export interface KnownAccount {
  name: string;
  kind: AccountKind;
  aliases?: string[];
  last4?: string;
  currency?: string;
}

/** What the phrasebook is told of the user's book. */
export interface Book {
  accounts: KnownAccount[];
  /** The user's own, beside the default ones. */
  categories: string[];
  currency: string;
}

const account = z.object({
  name: z.string(),
  kind: z.enum(['cash', 'bank', 'card', 'wallet', 'investment', 'loan', 'person']),
  aliases: z.array(z.string()).optional(),
  last4: z.string().optional(),
  currency: z.string().optional(),
});

export const bookIn = (names: Names, currency: string): Book => ({
  accounts: (names.accounts ?? []).flatMap((named) => account.safeParse(named).data ?? []),
  categories: (names.categories ?? []).filter((named) => typeof named === 'string'),
  currency,
});
