import { damaged, unreadable } from '../refusal.js';
import type { Sheet } from '../table/sheet.js';
import { type Element, parseMarkup } from './markup.js';
import { byAccount, type Fields, numberOrNothing, toNumber, toSheet } from './statement.js';

/** OFX 1 leaves a field's tag open. */
const OPEN_FIELD = /<([\w.]+)>(\s*[^<\s][^<]*)(?=<(?!\/\1>))/gi;
/** An empty field that is left open would swallow those after it. */
const EMPTY_FIELD = /<(?:MEMO|NAME|CHECKNUM|REFNUM|FITID|SIC|DTUSER|BRANCHID|BANKID|CURDEF)>\s*(?=<[^/!])/gi;

const KINDS: Record<string, string> = { INT: 'Interest', DIV: 'Dividend', XFER: 'Transfer', HOLD: 'Authorization' };

/** OFX 1 and 2, and Quicken's QFX. */
export function readOfx(text: string): Sheet[] {
  if (!/<\/OFX>/i.test(text)) throw damaged();
  const closed = text.replace(EMPTY_FIELD, '').replace(OPEN_FIELD, '<$1>$2</$1>');
  const statements = parseMarkup(closed, { xmlMode: true }).all('stmtrs', 'ccstmtrs');
  if (statements.length === 0) {
    throw unreadable(
      '这个 OFX 文件里没有银行或信用卡账单。',
      'This OFX file has no statement of a bank account or card.',
    );
  }
  const read = statements.map((statement) => {
    const currency = statement.value('curdef');
    const isCard = statement.name === 'ccstmtrs' || statement.value('bankacctfrom/accttype') === 'CREDITLINE';
    return {
      account: statement.value('bankacctfrom/acctid', 'ccacctfrom/acctid'),
      kind: isCard ? ('card' as const) : ('bank' as const),
      currency,
      payments: statement.all('stmttrn').map((payment) => fieldsOf(payment, currency)),
      balances: {
        closing: numberOrNothing(toNumber(statement.value('ledgerbal/balamt'))),
        closingDate: dayOf(statement.value('ledgerbal/dtasof')),
      },
    };
  });
  return byAccount(read).map((statement) => toSheet('OFX', statement));
}

function fieldsOf(payment: Element, currency: string): Fields {
  const kind = payment.value('trntype').toUpperCase();
  return {
    date: dayOf(payment.value('dtposted', 'dtuser')),
    amount: toNumber(payment.value('trnamt')),
    currency: payment.value('currency/cursym') || currency,
    party: payment.value('name', 'payee/name'),
    description: payment.value('memo'),
    kind: KINDS[kind] ?? kind,
    id: payment.value('fitid'),
  };
}

const dayOf = (stamp: string): string => stamp.replace(/^(\d{4})(\d\d)(\d\d).*/s, '$1-$2-$3');
