import { damaged } from '../refusal.js';
import type { Cell, Sheet } from '../table/sheet.js';
import { type Element, parseMarkup } from './markup.js';
import { byAccount, type Fields, numberOrNothing, toNumber, toSheet } from './statement.js';

/** ISO 20022's statement (CAMT.053), and its report (052) and notification (054), which have the same entries. */
export function readCamt(text: string): Sheet[] {
  const statements = parseMarkup(text, { xmlMode: true }).all('stmt', 'rpt', 'ntfctn');
  if (statements.length === 0 || !/<\/(?:\w+:)?BkToCstmr\w+>/.test(text)) throw damaged();
  const read = statements.map((statement) => {
    const balance = (...codes: string[]): Element | undefined =>
      statement.all('bal').find((one) => codes.includes(one.value('tp/cdorprtry/cd')));
    const [opening, closing] = [balance('OPBD', 'PRCD'), balance('CLBD')];
    return {
      account: statement.value('acct/id/iban', 'acct/id/othr/id'),
      kind: 'bank' as const,
      currency: statement.value('acct/ccy') || (closing?.at('amt')?.attributes.ccy ?? ''),
      payments: statement.all('ntry').map(fieldsOf),
      balances: {
        opening: opening && numberOrNothing(signedAmount(opening)),
        closing: closing && numberOrNothing(signedAmount(closing)),
        closingDate: closing?.value('dt/dt', 'dt/dttm').slice(0, 10),
      },
    };
  });
  return byAccount(read).map((statement) => toSheet('CAMT', statement));
}

function signedAmount(element: Element): Cell {
  const amount = toNumber(element.value('amt'));
  return typeof amount === 'number' && element.value('cdtdbtind') === 'DBIT' ? -amount : amount;
}

/** An entry that books several payments at once stays one row, as on the paper statement. */
function fieldsOf(entry: Element): Fields {
  const [details] = entry.all('txdtls');
  const isReversal = /^(?:true|1)$/.test(entry.value('rvslind'));
  const party = (entry.value('cdtdbtind') === 'DBIT') === isReversal ? 'dbtr' : 'cdtr';
  const remittance = details?.all('ustrd').map((line) => line.text.trim()) ?? [];
  return {
    date: entry.value('bookgdt/dt', 'bookgdt/dttm', 'valdt/dt', 'valdt/dttm').slice(0, 10),
    amount: signedAmount(entry),
    currency: entry.at('amt')?.attributes.ccy,
    party: details?.value(`rltdpties/${party}/nm`, `rltdpties/${party}/pty/nm`),
    description: remittance.join(' ') || details?.value('addtltxinf') || entry.value('addtlntryinf'),
    kind: isReversal ? 'Reversal' : '',
    status: /PDNG|INFO|FUTR/.test(entry.value('sts', 'sts/cd')) ? 'Pending' : '',
    id: entry.value('acctsvcrref'),
  };
}
