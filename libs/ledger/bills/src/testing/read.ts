import { toMajor } from '#ledger/money';
import type { Bill, BillRow, ReadOptions } from '../bill.js';
import { readBill } from '../read-bill.js';
import { BillRefused, type Refusal } from '../refusal.js';

export const read = (file: string | Buffer, answers: Partial<ReadOptions> = {}): Promise<Bill> =>
  readBill(Buffer.from(file), { userCurrency: 'USD', timeZone: 'Asia/Shanghai', ...answers });

/** Each row as "date type amount currency". */
export async function facts(file: string | Buffer, answers?: Partial<ReadOptions>): Promise<string[]> {
  const { rows } = await read(file, answers);
  return rows.map((row) => `${row.date} ${row.type} ${toMajor(row.amountMinor, row.currency)} ${row.currency}`);
}

export async function refusal(
  file: string | Buffer,
  answers?: Partial<ReadOptions>,
): Promise<Refusal & { message: string }> {
  const outcome = await read(file, answers).catch((error: unknown) => error);
  if (outcome instanceof BillRefused) return { ...outcome.refusal, message: outcome.message };
  throw new Error(`Not refused: ${outcome instanceof Error ? outcome.stack : JSON.stringify(outcome)}`);
}

/** A row as a layout's sample states it. */
export function inShort({ type, amountMinor, currency, account, other, isIncoming }: BillRow): string {
  const arrow = type === 'transfer' && (isIncoming ? '<' : '>');
  return [type, toMajor(amountMinor, currency), account?.name, arrow, other?.name].filter(Boolean).join(' ');
}
