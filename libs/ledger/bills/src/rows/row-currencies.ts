import type { ReadOptions, Skip, Wording } from '../bill.js';
import { currenciesOfSymbol, currencyInName, currencyNamed } from '../cells/currency.js';
import type { Figure } from '../cells/number.js';
import { isBlank, textOf } from '../table/sheet.js';
import type { Line } from '../table/columns.js';
import type { Table } from '../table/table.js';
import { shown, skip } from '../refusal.js';

const STATED = /(?:[币幣]\s*[种種别別]|currency|währung|devise)\s*[:：][\s[]*(\p{L}+)/iu;
/** ISO 4217's code for none. */
const NO_CURRENCY = 'XXX';

/** Finds each row's currency: in its amount, the amount's heading, its currency column, the argument, the notes, the account's, the user's. */
export class RowCurrencies {
  private readonly ofHeading?: string;
  private readonly ofFile?: string;
  private readonly assumed = new Set<string>();

  constructor(
    private readonly table: Table,
    private readonly options: ReadOptions,
  ) {
    const heading = table.isSplit ? table.nameOf('debit') || table.nameOf('credit') : table.nameOf('amount');
    // "元" also heads columns of other currencies, so it yields to a currency column.
    this.ofHeading = currencyInName(heading.replace(/[(（]元[)）]/, ''));
    const stated = heading.includes('元') ? 'CNY' : currencyNamed(STATED.exec(table.notes)?.[1] ?? '');
    this.ofFile = options.currency ?? stated ?? table.layout?.currency ?? options.account?.currency;
  }

  of(line: Line, { symbol }: Figure, role: 'currency' | 'otherCurrency'): string | Skip {
    const possible = symbol ? currenciesOfSymbol(symbol) : [];
    if (possible.length === 1) return possible[0]!;
    if (this.ofHeading) return this.ofHeading;
    const written = textOf(this.table.cell(line, role));
    if (isBlank(written) || written === NO_CURRENCY) return this.choose(possible);
    const named = currenciesOfSymbol(written);
    if (named.length > 0) return named.length === 1 ? named[0]! : this.choose(named);
    return skip(
      line.row,
      'unreadable',
      `${shown(written)} 不是已知的币种`,
      `${shown(written)} is not a known currency`,
    );
  }

  warnings(): Wording[] {
    return [...this.assumed].map((currency) => ({
      zh: `账单没有写明币种，按 ${currency} 读取；如不对，请指定币种。`,
      en: `The bill names no currency, so it was read as ${currency}. If that is wrong, name its currency.`,
    }));
  }

  private choose(possible: string[]): string {
    const { userCurrency } = this.options;
    if (this.options.currency) return this.options.currency;
    if (this.ofFile && (possible.length === 0 || possible.includes(this.ofFile))) return this.ofFile;
    if (possible.includes(userCurrency)) return userCurrency;
    const currency = possible[0] ?? userCurrency;
    this.assumed.add(currency);
    return currency;
  }
}
