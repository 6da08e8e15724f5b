import type { Unit } from '#contracts';
import { anyOf, pattern } from '#language';

/** By ISO 4217 code: the signs written before a number, and the words after it. The code itself works on both sides. */
const CURRENCIES: Record<string, [signs: string, words: string]> = {
  CNY: ['rmb 人民币 cn¥', '人民币 元人民币 块人民币 rmb yuan kuai'],
  USD: ['$ us$', '美元 美金 美刀 刀 dollars? us_dollars? $'],
  EUR: ['€', '欧元 欧 euros? €'],
  GBP: ['£', '英镑 镑 pounds?(?!_of) quid'],
  JPY: ['jp¥', '日元 日币 日圆 円 (?:japanese_)?yen'],
  HKD: ['hk$', '港币 港元 港纸 块港币 (?:hk|hong_kong)_dollars?'],
  TWD: ['nt$', '新?台币 taiwan_dollars?'],
  MOP: ['', '澳门元 澳门币 patacas?'],
  KRW: ['₩', '韩元 韩币 (?:korean_)?won'],
  SGD: ['s$', '新币 新加坡[元币] 新元 singapore_dollars?'],
  AUD: ['a$ au$', '澳元 澳币 (?:australian|aussie)_dollars?'],
  CAD: ['c$ ca$', '加元 加币 canadian_dollars?'],
  NZD: ['nz$', '纽币 新西兰元 new_zealand_dollars?'],
  CHF: ['', '瑞士法郎 瑞郎 (?:swiss_)?francs?'],
  THB: ['฿', '泰铢 (?:thai_)?baht'],
  MYR: ['rm', '马币 林吉特 令吉 ringgit'],
  VND: ['₫', '越南盾 dong'],
  IDR: ['', '印尼盾 rupiah'],
  INR: ['₹', '印度卢比 卢比 (?:indian_)?rupees?'],
  RUB: ['₽', '卢布 ro?ubles?'],
  AED: ['', '迪拉姆 dirhams?'],
  MXN: ['mx$', '墨西哥比索 mexican_pesos?'],
  BRL: ['r$', '雷亚尔 reais'],
  TRY: ['₺', '(?:土耳其)?里拉 (?:turkish_)?lira'],
  PLN: ['', '兹罗提 zlotys? zł'],
  ZAR: ['', '兰特 rand'],
  PHP: ['₱', '菲律宾比索 philippine_pesos?'],
};

// Some codes are also everyday words or abbreviations.
const WORD_CODES = new Set(
  'all top try cup pen bob mad gel sos mop rub ron bam ban mga sar std sll tmt amd php kgs'.split(' '),
);
const CODES = Intl.supportedValuesOf('currency')
  .map((code) => code.toLowerCase())
  .filter((code) => !WORD_CODES.has(code));

const spelling = (names: string): string | undefined =>
  names.trim() ? anyOf(names.replaceAll('$', '\\$')).source : undefined;

/** Chinese puts a currency's full name on either side: 港币200, 200港币. */
const chineseIn = (names: string): string =>
  names
    .split(' ')
    .filter((name) => /[一-鿿]{2}/.test(name))
    .join(' ');
const CHINESE_NAMES = chineseIn(
  Object.values(CURRENCIES)
    .map(([, words]) => words)
    .join(' '),
);

/** Words that speak of a currency wherever they stand, those that several countries share included. */
export const CURRENCY_TALK = pattern`
  ${anyOf(`${CHINESE_NAMES} 比索 克朗 法郎 第纳尔`)} | \b${anyOf('dollars euros yen pesos? kr kron(?:a|e|or|er) dinars? riyals? shekels?')}\b`;

const HUNDREDTHS: Record<string, string> = { USD: 'us cents?\\b|美分', EUR: 'euro cents?\\b', GBP: 'pence\\b|p\\b' };

/** Where one spelling begins with another, as 块人民币 does with 块, the longer must come first. */
export const CURRENCY_UNITS: Unit[] = [
  ...Object.entries(CURRENCIES).map(([code, [signs, words]]) => ({
    code,
    before: spelling(`${signs} ${chineseIn(words)}`),
    after: spelling(words),
    hundredths: HUNDREDTHS[code],
  })),
  ...CODES.map((code) => ({ code: code.toUpperCase(), before: code, after: code })),
  // These say that a number is money, and leave the currency to the user's own.
  { before: '¥', after: spelling('块钱 块 元 圆 bucks?'), hundredths: 'cents?\\b|分钱|¢' },
];
