import { buffer } from 'node:stream/consumers';
import { type Bill, BillRefused, withBill } from '#ledger/bills';
import { type Call, inLanguage, ToolError } from '#toolkit';
import { checkCurrency } from '../calls/fields.js';
import type { AccountRecord } from '../core/book/accounts.js';
import { notFound } from '../wording/refusals.js';
import type { ImportBill } from './import-arguments.js';
import { answersFor, type Memo } from './remembered.js';

/** Reads the call's file, and holds it only while `use` runs. */
export async function loadBill<T>(
  args: ImportBill,
  { account, memos }: { account?: AccountRecord; memos: Memo[] },
  call: Call,
  use: (bill: Bill, fileName: string) => Promise<T>,
): Promise<T> {
  const { locale, timeZone, currency: userCurrency } = call;
  const { dateOrder, decimalMark, positiveIs, currency, encoding, sheet, columns, password } = args;
  checkCurrency('currency', currency ?? userCurrency, locale);
  const file = await call.files.find(args.fileId);
  if (!file) {
    throw notFound(
      locale,
      '没有找到这个文件。文件只保留一天，请重新上传。',
      'There is no such file. Files last for a day, so upload it again.',
    );
  }
  const answers = { dateOrder, decimalMark, positiveIs, currency, encoding, sheet, columns, password };
  const options = { ...answers, userCurrency, timeZone, account, remembered: answersFor(memos, account?.key) };
  try {
    call.progress({ done: 0, message: inLanguage(locale, '正在读取账单', 'Reading the bill') });
    const bytes = (): Promise<Buffer> => buffer(file.stream());
    return await withBill({ size: file.size, bytes }, options, call, (bill) => use(bill, file.name));
  } catch (error) {
    if (!(error instanceof BillRefused)) throw error;
    const { code, wording, ...question } = error.refusal;
    throw new ToolError(code, inLanguage(locale, wording.zh, wording.en), question);
  }
}
