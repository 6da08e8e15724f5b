const TRADITIONAL =
  '週號個兩萬億塊圓禮節後這錢買賣幣過從現來記帳賬費車飯資發給單筆總細銷刪預導轉還嗎沒別臘農曆陽聖誕國慶勞動親間當對說會電點歐韓鎊';
const SIMPLIFIED =
  '周号个两万亿块圆礼节后这钱买卖币过从现来记账账费车饭资发给单笔总细销删预导转还吗没别腊农历阳圣诞国庆劳动亲间当对说会电点欧韩镑';

const REPLACEMENTS = new Map<string, string>([
  ...[...TRADITIONAL].map((character, index): [string, string] => [character, SIMPLIFIED.charAt(index)]),
  ...Object.entries({ '￥': '¥', '￡': '£', '’': "'", '–': '-', '—': '-', '〜': '~', '○': '〇' }),
  ...['\u3000', '\u00a0', '\t', '\r'].map((space): [string, string] => [space, ' ']),
]);

/** NFKC gives each full-width character its half-width form. */
const FOLDED = new RegExp(`[A-Z！-＋－-～${[...REPLACEMENTS.keys()].join('')}]`, 'g');

/**
 * The form that the grammar reads: lower case, half width, simplified. It has the same length as the message, so an
 * offset means the same in both. The full-width comma stays, since it never groups thousands.
 */
export function fold(message: string): string {
  return message.replace(FOLDED, (one) => REPLACEMENTS.get(one) ?? one.normalize('NFKC').toLowerCase());
}

export const hasChinese = (text: string): boolean => /\p{Script=Han}/u.test(text);
