import { Parser, type Statement, type Transaction } from 'mt940js';
import { damaged, shown, unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { byAccount, type Fields, toSheet } from './statement.js';

/** The library refuses a statement that does not add up. Here it is read, and the difference is reported. */
class LenientParser extends Parser {
  protected override _validateGroup(): void {}
}

/** Some banks write a space for a missing entry date or funds code, or after the amount. The library allows none. */
const PADDED_AMOUNT = /^(:61:\d{6}(?:\d{4})?) *(R?[DC][A-Z]?) *([\d,]+) */gm;

export function readMt940(text: string): Sheet[] {
  const read = parse(text).map((statement) => {
    const { accountIdentification, currency, openingBalance, closingBalance, closingBalanceDate } = statement;
    if (!closingBalanceDate) throw damaged();
    return {
      account: accountIdentification.trim(),
      kind: 'bank' as const,
      currency,
      payments: statement.transactions.map((transaction) => ({ ...fieldsOf(transaction), currency })),
      balances: { opening: openingBalance, closing: closingBalance, closingDate: dayOf(closingBalanceDate) },
    };
  });
  return byAccount(read).map((statement) => toSheet('MT940', statement));
}

function parse(text: string): Statement[] {
  // Banks wrap statements in envelopes of their own, which hold nothing of use.
  const statements = text
    .replace(/\r\n?/g, '\n')
    .replace(PADDED_AMOUNT, '$1$2$3')
    .split(/^(?=:20:)/m)
    .filter((part) => part.startsWith(':20:'));
  try {
    return new LenientParser().parse(statements.map((part) => part.split(/^-(?:\}|X*\W*$)/m)[0]).join('\n'));
  } catch (error) {
    const cause = shown((error as Error).message);
    throw unreadable(`这个 MT940 文件无法读取：${cause}。`, `This MT940 file cannot be read: ${cause}.`);
  }
}

/** German banks number the parts of field 86, and Dutch ones name them. */
function fieldsOf({ date, amount, isReversal, details, extraDetails, structuredDetails }: Transaction): Fields {
  const parts = (names: RegExp): string =>
    Object.entries(structuredDetails ?? {})
      .flatMap(([name, text]) => (names.test(name) ? text : []))
      .join('');
  const [party, purpose] = [parts(/^(?:3[23]|NAME)$/), parts(/^(?:2\d|6[0-3]|REMI)$/)];
  return {
    date: dayOf(date),
    amount,
    party,
    description: party || purpose ? purpose.replace(/^.*SVWZ\+/, '') : details || extraDetails,
    kind: isReversal ? 'Reversal' : parts(/^00$/),
  };
}

const dayOf = (date: Date): string => date.toJSON()?.slice(0, 10) ?? '';
