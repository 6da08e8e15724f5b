import type { Wording } from '../bill.js';
import { someRows } from '../refusal.js';
import type { Table } from '../table/table.js';
import type { Payment } from './read-payments.js';

/** The mark of bytes that could not be decoded, or UTF-8 that was taken for Latin-1. */
const GARBLED = /\ufffd|[ÂÃ][\u00a1-\u00bf]|â[€‚]/;

/** The payments whose fee, if they have one, the user must hear of. */
type Fees = Record<'withheld' | 'uncounted', Payment[]>;

/** Signs that the file was not read whole. None of them stops an import. */
export function warningsOf(table: Table, payments: Payment[], fees: Fees): Wording[] {
  const warnings: Wording[] = [];
  const stated = /共\W?(\d+)\s*笔/.exec(table.notes)?.[1];
  const count = table.lines.length;
  if (stated && Number(stated) !== count) {
    warnings.push({
      zh: `账单注明共 ${stated} 笔，实际有 ${count} 行。`,
      en: `The bill says that it has ${stated} rows, but it has ${count}.`,
    });
  }

  const rowsWhere = (test: (payment: Payment) => boolean, among = payments): string =>
    someRows(among.filter(test).map(({ row }) => row));
  const hasFee = ({ feeMinor }: Payment): boolean => feeMinor !== 0;
  const withheld = rowsWhere(hasFee, fees.withheld);
  if (withheld)
    warnings.push({
      zh: `第 ${withheld} 行的手续费按已含在金额里处理，记为转入账户的支出。请核对两个账户的余额。`,
      en: `The fee in row ${withheld} was taken to be part of the amount, and is an expense of the receiving account. Check both balances.`,
    });
  const withFee = rowsWhere(hasFee, fees.uncounted);
  if (withFee)
    warnings.push({
      zh: `第 ${withFee} 行另列的手续费没有计入。`,
      en: `The separate fee in row ${withFee} was not counted.`,
    });

  const garbled = rowsWhere(({ words }) => GARBLED.test(words));
  if (garbled) {
    warnings.push({
      zh: `第 ${garbled} 行有乱码，可指定文字编码。`,
      en: `Row ${garbled} has garbled text. Name the file's encoding to mend it.`,
    });
  }
  return warnings;
}
