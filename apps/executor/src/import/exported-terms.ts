import type { ExportedAccount } from '#ledger/bills';
import { MAX_INTEREST_RATE } from '../accounts/account-arguments.js';
import { interestCategoryOf } from '../accounts/account-edits.js';
import type { AccountRecord } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { RATE_DECIMALS } from '../schedules/repayments.js';

type Terms = Pick<AccountRecord, 'statementDay' | 'dueDay' | 'interest'>;

/** A card's days and a loan's rate, as an export lists them. It may have been edited, so only what `edit_account` takes counts. */
export function termsOf({ account, statementDay, dueDay, rate }: ExportedAccount, book: Book): Terms {
  const days = { statementDay: dayOfMonth(statementDay), dueDay: dayOfMonth(dueDay) };
  const hasRate = account.kind === 'loan' && rate !== undefined && isRate(rate);
  return { ...days, interest: hasRate ? { rate, category: interestCategoryOf(book) } : undefined };
}

const dayOfMonth = (day = 0): number | undefined => (Number.isInteger(day) && day >= 1 && day <= 31 ? day : undefined);

const isRate = (rate: number): boolean =>
  rate > 0 && rate <= MAX_INTEREST_RATE && Number(rate.toFixed(RATE_DECIMALS)) === rate;
