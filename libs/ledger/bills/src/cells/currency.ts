import { CURRENCIES, isCurrency } from '#ledger/money';

const COMMON = {
  CNY: 'RMB CNH 元 人民币元 人民幣 YUAN 156',
  USD: 'US$ 美金 840',
  EUR: '€ EURO EUROS 978',
  GBP: '£ 826',
  HKD: 'HK$ 港币 港幣',
  JPY: '円 JP¥',
  TWD: 'NT$ 台币 新臺幣',
  MOP: '澳门元',
  AUD: 'A$ AU$ 澳元',
  CAD: 'C$ CA$ 加元',
  SGD: 'S$ 新币',
  NZD: 'NZ$',
  BRL: 'R$',
  CHF: 'FR SFR',
  INR: '₹',
  KRW: '₩',
  THB: '฿',
  VND: '₫',
  RUB: '₽',
  TRY: '₺',
  PHP: '₱',
  ILS: '₪',
  PLN: 'ZŁ',
  CZK: 'KČ',
  MYR: 'RM',
  IDR: 'RP',
};

const BY_NAME = new Map<string, string>();
for (const language of ['zh', 'en']) {
  const names = new Intl.DisplayNames(language, { type: 'currency' });
  for (const code of CURRENCIES) BY_NAME.set(names.of(code)!.toUpperCase(), code);
}
for (const [code, names] of Object.entries(COMMON)) for (const name of names.split(' ')) BY_NAME.set(name, code);

/** Symbols that several currencies share, the likeliest first. */
const SHARED = new Map([
  ['$', ['USD', 'CAD', 'AUD', 'NZD', 'HKD', 'SGD', 'TWD', 'MXN', 'ARS', 'CLP', 'COP']],
  ['¥', ['CNY', 'JPY']],
  ['KR', ['SEK', 'NOK', 'DKK', 'ISK']],
]);

const tidy = (text: string): string => text.normalize('NFKC').toUpperCase().replace(/\.$/, '');

/** The currency that a code, name or symbol stands for beyond doubt. */
export function currencyNamed(text: string): string | undefined {
  const name = isCurrency(text) ? text : tidy(text);
  return isCurrency(name) ? name : BY_NAME.get(name);
}

/** The currencies that a symbol may stand for. Empty for text that is no currency. */
export function currenciesOfSymbol(symbol: string): string[] {
  const certain = currencyNamed(symbol);
  return certain ? [certain] : (SHARED.get(tidy(symbol)) ?? []);
}

/** The currency in a column's name: "Amount (EUR)", "Betrag in €", "人民币金额". */
export function currencyInName(name: string): string | undefined {
  if (name.includes('人民币')) return 'CNY';
  const words = name.normalize('NFKC').split(/[\s()[\]_/-]+|(?<=[A-Z]{3})\$/);
  return words.map(currencyNamed).find(Boolean);
}
