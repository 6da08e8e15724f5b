// The forms that say more about the fact before them.
import { exact } from '#language';
import type { Book } from '../book.js';
import { partyOf } from '../grammar/parties.js';
import { form, type Phrase } from '../grammar/phrase.js';
import { NAME } from '../grammar/vocabulary.js';
import { leftOf } from './parts.js';
import { readOwedShare } from './sharing.js';
import { newPerson, personIn, type Fact } from './fact.js';
import { titleOf } from './title.js';
import { onlyAccountIn, takeAccount } from './via.js';

interface Setting {
  last: Fact;
  all: Fact[];
  /** The remark's own amount, or NaN. */
  value: number;
  phrase: Phrase;
  book: Book;
}

/** A form, and what it does to the last fact. `apply` returns false if the words turn out to be about something else. */
type Remark = [form: RegExp, apply: (setting: Setting) => boolean | void];

const sumOf = (list: { amount: number }[]): number => exact(list.reduce((sum, { amount }) => sum + amount, 0));
const isLoan = ({ account, toAccount }: Fact): boolean => [account, toAccount].some((side) => side?.kind === 'person');

function settle({ last, value, phrase }: Setting): void {
  const currency = phrase.amounts[0]?.amount.unit ?? last.currency;
  Object.assign(last, { amount: value, currency, open: undefined, settled: true });
}

const SURCHARGE = /小费|运费|配送费|服务费|打包费|\b(?:tip|tax|shipping|delivery|service)\b/;

const REMARKS: Remark[] = [
  // 扣了人民币571, after an amount in another currency.
  [
    form`(?:实际)?(?:扣款?了?|折合?|合|约合?|相当于|入账|显示|到账了?|付了|花了|换算成?是?)(?:人民币)?¤|(?:(?:i )?was |it |which |that )?(?:charged(?: me)?|came to|shows?|is|was|billed) ¤|\(?¤`,
    ({ last, value, phrase, book }) => {
      const currency = phrase.amounts[0]?.amount.unit ?? book.currency;
      if (currency === (last.currency ?? book.currency)) return false;
      last.converted = { amount: value, currency };
    },
  ],
  [
    form`(?:不是|not )¤|(?:原价|标价|(?:down from|reduced from|instead of|normally|originally) )¤`,
    ({ last }) => !last.open,
  ],
  [
    form`(?:(?:打完?.?折后?|(?:折|满减|优惠)后|[用领]?券后|最后|实际上?|(?:会员|活动|优惠|特|现)?价|[砍讲还]价?到|税后|到手|实[付发到]|自己|自[费付]|个人|支付|只?[付花出掏]了?|是){1,5}¤(?:成交|[买拿]下了?|入手)?|¤成交)
      |(?:i |we )?(?:only paid|got (?:it|them) for|ended up paying|take[ -]home(?: was| is)?|net) ¤|(?:i )?(?:paid )?¤ (?:after|with) (?:the |a |my )?(?:discount|coupon|voucher|tax|insurance)(?:es|s)?|¤ out of pocket`,
    (setting) => {
      const { last, phrase } = setting;
      const isPlainPaying = phrase.has(/^(?:只?[付花出掏]了?|是|支付)¤$/);
      if (
        last.type === 'balance' ||
        (last.type !== 'expense' && phrase.has(/自|[付花出掏]/)) ||
        (isPlainPaying && !last.open)
      )
        return false;
      settle(setting);
    },
  ],
  // The user's own part of a bill.
  [
    form`(?:我的?那一?份|我自己|我们家?(?=[出摊])|我)(?:[出付摊掏]了?|是)?¤|(?:每个?人|人均|一人)是?¤|my (?:share|half|part)(?: was| is| came to)? ¤|(?:i )?paid ¤|¤ each`,
    (setting) => {
      const { last, value, phrase } = setting;
      if (last.type !== 'expense' || (phrase.has(/人|each|^paid/) && !last.sharing && !last.open)) return false;
      if (last.sharing) Object.assign(last.sharing, value === last.amount ? { paidAll: true } : { own: value });
      else settle(setting);
    },
  ],
  // Part of the price was met in another way, and the message may go on to say what was left to pay.
  [
    form`.{0,6}(?:优惠|[满立]?减|便宜|省|抵扣?|(?:医保|保险|统筹|公司|单位).{0,2}[报付]销?|扣[了税].{0,10}|个税|五险一金|社保|公积金)了?¤|用了¤的?.{0,2}券
      |(?:with |used )?(?:an? )?¤ (?:off|discount|coupon|voucher)|(?:saved|insurance (?:covered|paid)) ¤`,
    ({ last, value, phrase }) => {
      if (phrase.has(/社保|税|五险|公积金|扣了/) !== (last.type === 'income')) return false;
      if (!last.settled) Object.assign(last, { open: 'reduced', amount: exact(last.amount - value) });
    },
  ],
  [
    form`(?:赠?送了?|赠)¤.{0,4}|(?:其中)?(?:包?含|包括).{0,6}¤.{0,4}|incl(?:uding|udes|\.)? .{0,20}¤.{0,20}`,
    ({ last, phrase }) => {
      // 理发店充1000送200 may only be that shop's offer.
      last.doubtful ||= phrase.has(/^[赠送]/) && last.phrase.has(/店|活动/) && !last.phrase.has(/了/);
      return last.type === 'expense';
    },
  ],
  [
    form`(?:一?共|总共|合计|总计|总价|加起来)(?:花了|付了|是|计)?¤|(?:(?:in )?total(?:ling| of| was| is)?|altogether) ¤|¤ (?:in )?(?:total|altogether|all)`,
    (setting) => {
      if (setting.last.open) settle(setting);
      else setting.last.doubtful ||= sumOf(setting.all) !== setting.value;
    },
  ],
  [
    form`(?:另?外?加上?|\+|plus |with )(?=.*${SURCHARGE}).{0,12}¤.{0,12}`,
    ({ last, value, phrase }) => {
      last.amount = exact(last.amount + value);
      last.currency ??= phrase.amounts[0]?.amount.unit;
    },
  ],
  [
    form`[记算合]?[成为作]一笔|一起记|合并记?|(?:as )?(?:one|a single)(?: entry)?`,
    ({ all, last }) => {
      if (all.some(({ type, currency }) => type !== last.type || currency !== last.currency)) return false;
      all.splice(0, all.length, { ...all[0]!, amount: sumOf(all), doubtful: all.some(({ doubtful }) => doubtful) });
    },
  ],
  [
    form`(?:剩下|其[余他它]|余下)的?都?(?:是|算|买了?)?.{1,10}|(?:the )?rest (?:was |is |on )?.{1,30}`,
    ({ last, phrase }) => {
      if (!last.parts) return false;
      const title = titleOf(phrase.without(/^(?:剩下|其[余他它]|余下)的?都?(?:是|算)?|^(?:the )?rest/));
      const amount = leftOf(last.amount, last.parts);
      last.doubtful ||= (phrase.amounts[0]?.amount.value ?? amount) !== amount;
      last.parts.push({ title, amount });
    },
  ],
  // An employer will pay it back, so it is owed and is no spending.
  [
    form`(?:这个|回头|之后|以后|到时候?|下次|公司|单位|[找跟向]公司|[要会能待可]以?|需要){1,5}报销?的?|.{0,4}垫付?的|(?:to be|will be|will get) reimbursed|reimbursable|(?:work|company) will (?:reimburse|pay)(?: me| it)?(?: back)?`,
    ({ last, book }) => {
      if (last.type === 'transfer') return isLoan(last);
      const employer = employerIn(book);
      const toAccount = employer ?? newPerson(last.phrase.has(/[一-鿿]/) ? '公司' : 'Work');
      Object.assign(last, { type: 'transfer', toAccount, doubtful: last.doubtful || !employer });
    },
  ],
  [
    form`是?(?<who>${NAME})(?:先|[帮替给]我先?)(?:[付垫]付?)[的了]`,
    ({ last, phrase }) => {
      if (last.type !== 'expense') return false;
      last.account = personIn(phrase.match(form`是?(?<who>${NAME})[先帮替给].*`)!.who!);
    },
  ],
  // What becomes of a loan later is not part of it.
  [
    form`[他她]?(?:说好?|答应|约定|打算|准备)?.{0,8}还[我他她]?|[他她]?还?没[给还]我?钱?|(?:s?he|they|i)?(?:'ll| will| says| said| promised)[a-z' ]{0,30}(?:back|repay)[a-z ]{0,20}|(?:to be |will )(?:paid|pay)(?: me)? back`,
    ({ last }) => last.type === 'transfer' && isLoan(last),
  ],
];

export const employerIn = ({ accounts }: Book): Fact['account'] =>
  accounts
    .filter(({ kind, name }) => kind === 'person' && /公司|单位|报销|^(?:work|company|employer)$/i.test(name))
    .map(partyOf)[0];

const ONLY_PAYING = form`(?:我?先?[付买垫刷结]了?的?[单账钱]?了?|是|(?:i )?(?:paid|covered)(?: it| the bill)?)?`;

/** Applies a phrase to the facts before it, if it is a remark on them. */
export function applyRemark(whole: Phrase, all: Fact[], book: Book): boolean {
  const last = all.at(-1);
  if (!last) return false;
  const alone = onlyAccountIn(whole);
  const { account = alone ?? whole.match(/^▣ /)?.all?.parties[0], rest } = takeAccount(whole);
  const phrase = rest.without(/^▣/);
  const setting = { last, all, phrase, book, value: phrase.amounts[0]?.amount.value ?? NaN };
  const applied =
    alone !== undefined ||
    phrase.has(ONLY_PAYING) ||
    readOwedShare(phrase, last) ||
    REMARKS.some(([remark, apply]) => phrase.has(remark) && apply(setting) !== false);
  if (!applied || !account) return applied;

  for (const fact of whole.has(/都|\b(?:both|all)\b/) ? all : [last.partOf ?? [], last].flat()) {
    const arrives =
      fact.type === 'transfer' &&
      (fact.toAccount === undefined
        ? fact.account !== undefined || whole.has(/[到入进]了?▣|to ▣/)
        : whole.has(/[到入进]了?▣|to ▣/));
    const side = arrives ? 'toAccount' : 'account';
    if (fact[side] && !fact[side].vague && fact[side].name !== account.name) fact.doubtful = true;
    else fact[side] = account;
  }
  return true;
}
