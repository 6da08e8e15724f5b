/** What a bank's message says that its account holds. */
export interface SmsBalance {
  /** In plain figures. */
  amount: string;
  /** Where the message gives a code. */
  currency?: string;
  /** The time of day that the message gives, as `HH:MM`. Empty if it gives none. */
  time: string;
}

const LABEL = String.raw`(?<!积分|贷款|话费|(?:loan|statement|previous|rewards?|points|min(?:imum)?) )(?:余额|\bbal(?:ance)?\b\.?)`;
const LINK = String.raw`(?:[\s:为是]|is\b|now\b|of\b){0,6}`;
const UNIT = String.raw`(?:人民币|rmb|rs\.?|(?<code>[a-z]{3})|[¥$€£₹])?\s?`;
/** A figure that goes on, or is scaled or marked as a debt, is in a notation that is not read here. */
const FIGURE = String.raw`(?<figure>(?:\d{1,3}(?:,\d{2,3})*,\d{3}|\d+)(?:\.\d{1,2})?)(?![.,'’/:]?\d|\s\d{3}(?!\d)|\s?(?:[万千-]|[km]\b|dr\b|od\b))`;
const BALANCE = new RegExp(`${LABEL}${LINK}(?<minus>-)?${UNIT}(?<late>-)?${FIGURE}`, 'g');
const TIME = /(?<!\d)(?<hour>[01]?\d|2[0-3])[:时](?<minute>[0-5]\d)(?::\d\d)?\s?(?<half>[ap]m\b)?/;

/** Undefined unless the message gives exactly one balance. */
export function balanceInSms(sms: string): SmsBalance | undefined {
  const text = sms.normalize('NFKC').toLowerCase();
  const [only, another] = text.matchAll(BALANCE);
  if (!only || another) return undefined;
  const { minus, late, code, figure } = only.groups!;
  return {
    amount: (minus ?? late ?? '') + figure!.replaceAll(',', ''),
    currency: code?.toUpperCase(),
    time: timeIn(text),
  };
}

function timeIn(text: string): string {
  const { hour, minute, half } = TIME.exec(text)?.groups ?? {};
  if (!hour) return '';
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, '0')}:${minute}`;
}
