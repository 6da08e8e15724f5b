import { DateTime } from 'luxon';
import { damaged, shown, unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { formerDetailsOf, detailsOf } from './mt940-details.js';
import { byAccount, type Statement, type StatementRow, toSheet } from './statement.js';

interface Field {
  tag: string;
  text: string;
}

const TAG = /^:(\d\d|NS)[A-Z]?:(.*)/s;
/** What ends a message, or begins the envelope of the next. */
const ENVELOPE = /^(?:-(?:\}|X*\W*$)|\{\d:)/;
const BALANCE = /^ *(?<side>[DC]) *(?<day>\d{6})(?<currency>[A-Z]{3}) *(?<amount>\d+[,.]?\d*)/;
/** Some banks write spaces for a missing booking day or funds code, or around the amount. */
const STATEMENT_LINE = /^(?<valueDay>\d{6})(?<bookingDay>\d{4})? *(?<side>R?[DC])[A-Z]? *(?<amount>\d+[,.]?\d*|,\d+)/;

/** SWIFT's statement: fields such as `:61:`, each of which may run over several lines. */
export function readMt940(text: string): Sheet[] {
  return byAccount(messagesIn(text).map(statementOf)).map((statement) => toSheet('MT940', statement));
}

function messagesIn(text: string): Field[][] {
  const messages: Field[][] = [];
  let [open, isClosed]: [Field | undefined, boolean] = [undefined, true];
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    const [, tag, rest = ''] = TAG.exec(line) ?? [];
    if (tag && (isClosed || open?.tag !== '86' || mayFollowDetails(tag, rest))) {
      if (tag === '20') messages.push([]);
      if (tag === '20' || tag === '62') isClosed = tag === '62';
      messages.at(-1)?.push((open = { tag, text: rest }));
    } else if (ENVELOPE.test(line) && isClosed) open = undefined;
    else if (open) open.text += `\n${line}`;
  }
  return messages;
}

/** Details wrap anywhere, so the end of a time such as 14:20:05 can look like the tag `:20:`. No time has 60 minutes. */
const mayFollowDetails = (tag: string, text: string): boolean =>
  tag === 'NS' || tag === '86' || tag === '61' || (tag >= '60' && BALANCE.test(text));

function statementOf(fields: Field[]): Statement {
  const all = (wanted: string): string[] => fields.flatMap(({ tag, text }) => (tag === wanted ? text : []));
  const [openings, closings] = [all('60').map(balanceOf), all('62').map(balanceOf)];
  const [opening, closing] = [openings[0], closings.at(-1)];
  if (!closing || openings.length > closings.length) throw damaged();
  const rows: Field[][] = [];
  let row: Field[] | undefined;
  for (const field of fields) {
    if (field.tag === '61') rows.push((row = [field]));
    else if (field.tag === '86' || field.tag === 'NS') row?.push(field);
    else row = undefined;
  }
  const { currency } = closing;
  return {
    account: all('25')[0]?.split('\n')[0]!.trim() ?? '',
    kind: 'bank',
    payments: rows.map((one) => ({ ...rowOf(one), currency })),
    balances: { currency, opening: opening?.amount, closing: closing.amount, closingDate: closing.date },
  };
}

function balanceOf(text: string): { date: string; currency: string; amount: number } {
  const { side, day, currency, amount } = groupsOf(BALANCE, text);
  return { date: dayOf(day!), currency: currency!, amount: signed(side!, amount!) };
}

function rowOf([line, ...more]: Field[]): StatementRow {
  const { valueDay, bookingDay, side, amount: written } = groupsOf(STATEMENT_LINE, line!.text);
  const textsOf = (wanted: string): string[] => more.flatMap(({ tag, text }) => (tag === wanted ? text : []));
  const [details, supplement = ''] = [textsOf('86'), line!.text.split('\n')[1]];
  // Each line of a bank's own field begins with a code of two digits.
  const ownWords = textsOf('NS').join('\n').replace(/^\d\d/gm, '');
  const read = detailsOf(details);
  const amount = signed(side!, written!);
  return {
    ...read,
    date: bookingDay ? nearest(bookingDay, dayOf(valueDay!)) : dayOf(valueDay!),
    amount,
    description: read.description || (read.party ? '' : supplement || ownWords),
    kind: side!.startsWith('R') ? 'Reversal' : read.kind,
    formerly: {
      date: dayOf(valueDay!),
      amount: Math.round(amount * 100) / 100,
      ...formerDetailsOf(details[0], supplement),
    },
  };
}

function groupsOf(pattern: RegExp, text: string): Record<string, string | undefined> {
  const groups = pattern.exec(text)?.groups;
  if (groups) return groups;
  throw unreadable(`MT940 文件里的 ${shown(text)} 无法读取。`, `${shown(text)} in this MT940 file cannot be read.`);
}

/** `RC` reverses a credit, so it is money going out. */
const signed = (side: string, amount: string): number =>
  Number(amount.replace(',', '.')) * (side === 'D' || side === 'RC' ? -1 : 1);

/** Banks that count interest in months of 30 days write 30 February, which runs over into March. */
function dayOf(yymmdd: string): string {
  const [year, month, day] = yymmdd.match(/../g)!.map(Number);
  return new Date(Date.UTC(2000 + year!, month! - 1, day)).toJSON().slice(0, 10);
}

/** The booking day has no year, and may lie across New Year from the value day. */
function nearest(mmdd: string, valueDate: string): string {
  const [month, day] = mmdd.match(/../g)!.map(Number);
  const [year, valueMonth] = valueDate.split('-').map(Number);
  const later = Math.round((valueMonth! - month!) / 12);
  return DateTime.utc(year! + later, month!, day!).toISODate() ?? valueDate;
}
