import type { AccountKind } from '#ledger/api';
import type { Wording } from '../bill.js';
import { looksLikeDate } from '../cells/date.js';
import { damaged, unreadable } from '../refusal.js';
import type { Sheet, StatedBalances } from '../table/sheet.js';
import { type Element, parseMarkup } from './markup.js';
import { byAccount, numberOrNothing, type Statement, type StatementRow, toNumber, toSheet } from './statement.js';

/** OFX 1 leaves a field's tag open. */
const OPEN_FIELD = /<([\w.]+)>(\s*[^<\s][^<]*)(?=<(?!\/\1>))/gi;
/** An empty field that is left open would swallow those after it. */
const EMPTY_FIELD = /<(?:MEMO|NAME|CHECKNUM|REFNUM|FITID|SIC|DTUSER|BRANCHID|BANKID|CURDEF)>\s*(?=<[^/!])/gi;

const KINDS: Record<string, string> = { INT: 'Interest', DIV: 'Dividend', XFER: 'Transfer', HOLD: 'Authorization' };
const ACCOUNT_KINDS: Record<string, AccountKind> = { stmtrs: 'bank', ccstmtrs: 'card', invstmtrs: 'investment' };

const TRADES_LEFT_OUT: Wording = {
  zh: '证券买卖不改变账户的总值，没有导入。',
  en: 'Trades of securities keep their value within the account, and were not imported.',
};

/** OFX 1 and 2, and Quicken's QFX. */
export function readOfx(text: string): Sheet[] {
  if (!/<\/OFX>/i.test(text)) throw damaged();
  const closed = text.replace(EMPTY_FIELD, '').replace(OPEN_FIELD, '<$1>$2</$1>');
  const statements = parseMarkup(closed, { xmlMode: true }).all(...Object.keys(ACCOUNT_KINDS));
  if (statements.length === 0) {
    throw unreadable('这个 OFX 文件里没有账单。', 'This OFX file has no statement of an account or a card.');
  }
  return byAccount(statements.map(statementOf)).map((statement) => toSheet('OFX', withoutWithdrawn(statement)));
}

function statementOf(statement: Element): Statement {
  const currency = statement.value('curdef');
  const [first, last] = ['dtstart', 'dtend'].map((end) =>
    dayOf(statement.value(`banktranlist/${end}`, `invtranlist/${end}`)),
  );
  const payments = statement.all('stmttrn', 'income');
  return {
    account: statement.value('bankacctfrom/acctid', 'ccacctfrom/acctid', 'invacctfrom/acctid'),
    kind: statement.value('bankacctfrom/accttype') === 'CREDITLINE' ? 'card' : ACCOUNT_KINDS[statement.name]!,
    payments: payments.map((payment) => rowOf(payment, currency)),
    balances: { currency, ...closingOf(statement) },
    period: isDay(first!) && isDay(last!) ? { first: first!, last: last! } : undefined,
    withdrawnIds: payments.flatMap((payment) => {
      const id = payment.value('correctfitid');
      return id && (id !== payment.value('fitid') || isDeletion(payment)) ? id : [];
    }),
    warnings: statement.all('invbuy', 'invsell', 'reinvest').length > 0 ? [TRADES_LEFT_OUT] : [],
  };
}

/** The format requires a balance, so a bank that has none to give writes a zero on a day such as 00000000. */
function closingOf(statement: Element): StatedBalances {
  const closing = numberOrNothing(toNumber(statement.value('ledgerbal/balamt')));
  const day = dayOf(statement.value('ledgerbal/dtasof'));
  return isDay(day) ? { closing, closingDate: day } : { closing: day ? undefined : closing || undefined };
}

/** A bank's row, or what a security paid out. */
function rowOf(payment: Element, accountCurrency: string): StatementRow {
  const kind = payment.value('trntype', 'incometype').toUpperCase();
  const amount = toNumber(payment.value('trnamt', 'total'));
  const currency = payment.value('currency/cursym') || accountCurrency;
  const rate = numberOrNothing(toNumber(payment.value('currency/currate')));
  const isConverted = rate && typeof amount === 'number' && accountCurrency && currency !== accountCurrency;
  return {
    date: dayOf(payment.value('dtposted', 'dtuser', 'invtran/dttrade')),
    amount,
    currency,
    charged: isConverted ? { currency: accountCurrency, amount: Math.abs(amount * rate) } : undefined,
    party: payment.value('name', 'payee/name'),
    partyNumber: payment.value('bankacctto/acctid', 'ccacctto/acctid'),
    description: payment.value('memo', 'invtran/memo'),
    kind: KINDS[kind] ?? kind,
    status: isDeletion(payment) ? 'Cancelled' : '',
    id: payment.value('fitid', 'invtran/fitid'),
  };
}

const isDeletion = (payment: Element): boolean => payment.value('correctaction').toUpperCase() === 'DELETE';

function withoutWithdrawn(statement: Statement): Statement {
  const ids = new Set<unknown>(statement.withdrawnIds);
  const payments = statement.payments.map((row) => (ids.has(row.id) ? { ...row, status: 'Cancelled' } : row));
  return { ...statement, payments };
}

const dayOf = (stamp: string): string => stamp.replace(/^(\d{4})(\d\d)(\d\d).*/s, '$1-$2-$3');

/** 1970-01-01 is what programs write for a day that was never set. */
const isDay = (day: string): boolean => /^\d{4}-/.test(day) && day > '1970-01-01' && looksLikeDate(day);
