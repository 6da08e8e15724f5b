import { damaged } from '../refusal.js';
import type { Cell, Sheet } from '../table/sheet.js';
import { type Element, parseMarkup } from './markup.js';
import {
  byAccount,
  type Fields,
  numberOrNothing,
  type Statement,
  type StatementRow,
  sumOf,
  toNumber,
  toSheet,
} from './statement.js';

/** ISO 20022's statement (CAMT.053), and its report (052) and notification (054), which have the same entries. */
export function readCamt(text: string): Sheet[] {
  const statements = parseMarkup(text, { xmlMode: true }).all('stmt', 'rpt', 'ntfctn');
  if (statements.length === 0 || !/<\/(?:\w+:)?BkToCstmr\w+>/.test(text)) throw damaged();
  return byAccount(statements.map(statementOf)).map((statement) => toSheet('CAMT', statement));
}

function statementOf(statement: Element): Statement {
  const balance = (...codes: string[]): Element | undefined =>
    statement.all('bal').find((one) => codes.includes(one.value('tp/cdorprtry/cd')));
  const [opening, closing] = [balance('OPBD', 'PRCD'), balance('CLBD')];
  return {
    account: statement.value('acct/id/iban', 'acct/id/othr/id'),
    kind: 'bank',
    payments: statement.all('ntry').flatMap(rowsOf),
    balances: {
      currency: statement.value('acct/ccy') || closing?.at('amt')?.attributes.ccy,
      opening: opening && numberOrNothing(signedAmount(opening)),
      closing: closing && numberOrNothing(signedAmount(closing)),
      closingDate: closing?.value('dt/dt', 'dt/dttm').slice(0, 10),
    },
  };
}

const signed = (amount: Cell, side: string): Cell => (typeof amount === 'number' && side === 'DBIT' ? -amount : amount);
const signedAmount = (element: Element): Cell => signed(toNumber(element.value('amt')), element.value('cdtdbtind'));

/** A batch gives a row for each of its payments, where their amounts add up to the entry's. */
function rowsOf(entry: Element): StatementRow[] {
  const all = entry.all('txdtls');
  const whole = fieldsOf(entry, all[0]);
  if (all.length < 2) return [whole];
  const parts = all.map((details) => {
    const side = details.value('cdtdbtind') || entry.value('cdtdbtind');
    const amount = signed(toNumber(details.value('amt', 'amtdtls/txamt/amt', 'amtdtls/instdamt/amt')), side);
    return { ...fieldsOf(entry, details, side), amount };
  });
  const amounts = parts.map(({ amount }) => numberOrNothing(amount) ?? NaN);
  if (sumOf(amounts) === whole.amount)
    return parts.map((part) => ({ ...part, formerly: { ...whole, isShared: true } }));
  if (parts.every(({ party }) => party === whole.party)) return [whole];
  const parties = [...new Set(parts.map(({ party }) => party))].filter(Boolean).join(', ');
  return [{ ...fieldsOf(entry), party: parties, formerly: whole }];
}

function fieldsOf(entry: Element, details?: Element, side = entry.value('cdtdbtind')): Fields {
  const isReversal = /^(?:true|1)$/.test(entry.value('rvslind'));
  const party = `rltdpties/${(side === 'DBIT') === isReversal ? 'dbtr' : 'cdtr'}`;
  const remittance = details?.all('ustrd').map((line) => line.text.trim()) ?? [];
  return {
    date: entry.value('bookgdt/dt', 'bookgdt/dttm', 'valdt/dt', 'valdt/dttm').slice(0, 10),
    amount: signedAmount(entry),
    currency: entry.at('amt')?.attributes.ccy,
    party: details?.value(`${party}/nm`, `${party}/pty/nm`),
    partyNumber: details?.value(`${party}acct/id/iban`, `${party}acct/id/othr/id`),
    description: remittance.join(' ') || details?.value('addtltxinf') || entry.value('addtlntryinf'),
    kind: isReversal ? 'Reversal' : '',
    status: /PDNG|INFO|FUTR/.test(entry.value('sts', 'sts/cd')) ? 'Pending' : '',
    id: entry.value('acctsvcrref'),
  };
}
