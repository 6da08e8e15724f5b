import { anyOf, everywhere, fold, pattern, type Span } from '#language';
import type { AccountKind } from '#ledger/api';
import type { Book, KnownAccount } from '../book.js';

/** An account or a person, as a message names it. */
export interface Party {
  /** As typed. */
  name: string;
  kind: AccountKind;
  /** The user's accounts that it may mean. */
  fits: KnownAccount[];
  last4?: string;
  /** "My card" could be any account, so it names none. */
  vague?: boolean;
}

/** Long or English names of banks and wallets, and the short name by which each is compared. */
const SAME: Record<string, string> = {
  招商银行: '招行',
  工商银行: '工行',
  建设银行: '建行',
  农业银行: '农行',
  中国银行: '中行',
  交通银行: '交行',
  邮政储蓄: '邮储',
  招商: '招行',
  alipay: '支付宝',
  wechat: '微信',
  微信零钱: '微信',
  微信钱包: '微信',
};
const SYNONYM = everywhere(anyOf(Object.keys(SAME).join(' ')));
const shortName = (name: string): string => fold(name).replace(SYNONYM, (long) => SAME[long]!);

export const BANK = pattern`(?<![手施人打加员木电])[招工建农中交]行(?![业程为李驶车])
  | (?:中国)?${anyOf('招商 工商 建设 农业 中国 交通 平安 民生 光大 华夏 北京 上海 宁波 江苏 微众 网商')}银行
  | ${anyOf('邮储 邮政储蓄 浦发 中信 兴业 广发 汇丰')}(?:银行)? | ${anyOf('招商 平安 民生 光大')}(?=信用卡|储蓄卡|卡)`;

/** What people call accounts, whether or not they have told the ledger of them. */
const COMMON: [kind: AccountKind, words: RegExp][] = [
  ['card', pattern`(?:${BANK}的?)?信用卡 | \b${anyOf('credit_card amex mastercard')}\b`],
  [
    'bank',
    pattern`${BANK}(?:的?(?:储蓄|借记|银行)?卡)? | (?:储蓄|借记|工资)卡 | \b${anyOf('checking savings current_account debit_card')}\b`,
  ],
  [
    'wallet',
    pattern`支付宝 | 微信(?:零钱(?!通)|钱包)? | \b${anyOf('alipay wechat paypal revolut')}\b | \bvenmo\b(?!')`,
  ],
  ['cash', /现金|\bcash\b(?! ?back)/],
  ['loan', anyOf('花呗 借呗 (?:京东)?白条')],
  [
    'investment',
    pattern`${anyOf('余额宝 零钱通 基金 股票 证券 理财(?:产品)? 定期(?:存款)?(?![记支扣任])')} | \b${anyOf('brokerage index_funds? stocks')}\b`,
  ],
];
const ANY_ACCOUNT = /银行卡|(?<=[刷到从])卡|(?<=^|[，,我])卡(?=[里上])|(?<=\b(?:my|by|the) )(?:card|bank|account)\b/;
/** These name a kind, so the one account of that kind is meant, whatever it is called. */
const KIND_WORD = /^(?:信用卡|credit card|debit card|现金|cash)$/;
const LAST_DIGITS = /(?:尾号|\b(?:card |account )?ending(?: in)? )(\d{4})(?:的?(?:信用|储蓄)?卡)?/g;

export const escaped = (name: string): string => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
const namesOf = ({ name, aliases = [] }: KnownAccount): string[] => [name, ...aliases];

/** The accounts that common words may mean. A bank's name alone fits its cards too. */
export function accountsCalled(words: string, kind: AccountKind, { accounts }: Book): KnownAccount[] {
  const wanted = shortName(words);
  const bank = BANK.exec(wanted)?.[0].replace(/银行$/, '');
  const part = bank ?? wanted;
  const kinds = bank && !words.endsWith('卡') ? ['bank', 'card'] : [kind];
  const named = accounts.filter(
    (account) =>
      (bank ? kinds.includes(account.kind) : account.kind !== 'person') &&
      namesOf(account).some((name) => shortName(name).includes(part)),
  );
  return KIND_WORD.test(wanted) ? accounts.filter((account) => account.kind === kind) : named;
}

/** The user's cash, or their card, where a verb implies it. */
export function accountOfKind(kind: AccountKind, { accounts }: Book): Party | undefined {
  const fits = accounts.filter((account) => account.kind === kind);
  return fits[0] && { name: fits[0].name, kind, fits };
}

export const isDebt = ({ kind }: Pick<Party, 'kind'>): boolean => kind === 'card' || kind === 'loan';

export const partyOf = (account: KnownAccount): Party => ({ name: account.name, kind: account.kind, fits: [account] });

/** The accounts and known people in a message, in order. Of names that overlap, the longest counts. */
export function findParties(message: string, book: Book): (Span & { party: Party })[] {
  const text = fold(message);
  const find = (words: RegExp, party: (match: RegExpExecArray) => Party): (Span & { party: Party })[] =>
    [...text.matchAll(everywhere(words))].map((match) => ({
      from: match.index,
      to: match.index + match[0].length,
      party: party(match),
    }));
  const typed = ({ index, 0: { length } }: RegExpExecArray): string => message.slice(index, index + length);
  const found = [
    ...book.accounts.flatMap((account) =>
      namesOf(account)
        // A name that is only a number could not be told from an amount.
        .filter((name) => /\p{L}/u.test(name))
        .flatMap((name) =>
          find(new RegExp(`(?<![a-z](?=[a-z]))${escaped(fold(name))}(?!(?<=[a-z])[a-z])`), () => partyOf(account)),
        ),
    ),
    ...find(LAST_DIGITS, (match) => {
      const fits = book.accounts.filter(({ last4 }) => last4 === match[1]);
      return { name: typed(match), kind: fits[0]?.kind ?? 'bank', fits, last4: match[1] };
    }),
    ...COMMON.flatMap(([kind, words]) =>
      find(words, (match) => ({ name: typed(match), kind, fits: accountsCalled(match[0], kind, book) })),
    ),
    ...find(ANY_ACCOUNT, (match) => ({ name: typed(match), kind: 'bank', fits: [], vague: true })),
  ].sort((a, b) => a.from - b.from || b.to - a.to);
  let end = 0;
  return found.filter(({ from, to }) => from >= end && (end = to));
}
