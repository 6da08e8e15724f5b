import type { BillRow, Identity } from './bill.js';

const MAX_TEXT_LENGTH = 120;

type Keyed = Pick<BillRow, 'date' | 'amountMinor' | 'currency'> & { isIncoming: boolean };

export const keyOf = ({ date, isIncoming, amountMinor, currency }: Keyed): string =>
  `${date}${isIncoming ? '+' : '-'}${amountMinor}${currency}`;

export const amountInKey = (key: string): number => parseInt(key.slice('YYYY-MM-DD+'.length));

/** An id as it compares across saves, or nothing where a spreadsheet has rounded it as a number. */
export function intactId(written: string): string | undefined {
  const id = written.replace(/^['0]+|'$|\.0+$/g, '').toLowerCase();
  const isRounded = /^\d(?:[.,]\d+)?e\+?\d+$|^\d{15}0+$|^\d{17}0{3,}$/.test(id);
  return id && !isRounded ? id.slice(0, MAX_TEXT_LENGTH) : undefined;
}

/** Text without what saving it again can change: case, spaces, punctuation, emoji, accented letters, a number's form. */
export function comparable(text: string): string {
  if (/^[\d.]+(?:e\+?\d+)?$/i.test(text)) return Number(text) < 1e11 ? String(Number(text)) : 'long number';
  return text
    .normalize('NFC')
    .replace(/[^\p{L}\p{N}]|[\u0080-\u02ff]/gu, '')
    .normalize('NFKC')
    .toLowerCase()
    .slice(0, MAX_TEXT_LENGTH);
}

/** Whether two rows with one key can be the same payment. What only one of them states is no difference. */
export function isSameRow(a: Identity, b: Identity): boolean {
  if (differ(a.id, b.id) || differ(a.account, b.account)) return false;
  if (a.time && b.time && !isSameTime(a.time, b.time)) return false;
  // People change their nicknames between exports, and layouts describe goods differently.
  if (a.id && b.id) return a.party === b.party || a.text === b.text;
  return a.party === b.party && a.text === b.text;
}

const differ = (a?: string, b?: string): boolean => a !== undefined && b !== undefined && a !== b;

/** A save that drops the seconds may write them back as 00. */
function isSameTime(a: string, b: string): boolean {
  const hasSeconds = (time: string): boolean => time.length > 5 && !time.endsWith(':00');
  return hasSeconds(a) && hasSeconds(b) ? a === b : a.slice(0, 5) === b.slice(0, 5);
}
