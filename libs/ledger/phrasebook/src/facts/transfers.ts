// The forms in which money moves between the user's own accounts.
import { anyOf } from '#language';
import type { Book } from '../book.js';
import { accountOfKind, isDebt } from '../grammar/parties.js';
import { form, type Phrase } from '../grammar/phrase.js';
import { factOf, type Fact } from './fact.js';

/** Without the amount and its particles, 转了500到 and 500转到 are one form. */
export const skeletonOf = (phrase: Phrase): Phrase =>
  phrase.without(
    /(?:of )?¤(?:的|钱| (?:worth )?of\b)?|[了钱]|一?笔|^[我把]+|^(?:i|we)(?:'ve| have)? (?=[a-z]{2})|先|手[里上]的|自动|[一总]共|一部分|余额(?=[提转])/,
  );

const MOVE = anyOf('转账? 存 划 打 挪 汇 放 充值? 提现? 取[现款]? 赎回 还[款清掉]? 买入? 定投 申购 加仓 投');
const INTO = /[到入进至给去回]/;
const ENGLISH_MOVE = anyOf(
  'transfer(?:red)? moved? sent put deposited added invested topped_up paid(?:_off|_down)? repaid',
);
const DEBT = /(?:的?(?:账单|欠款|分期)| (?:bill|balance|statement))?/;

const TRANSFERS = [
  form`(?:[从用由]?(?<from>▣)[里上]?面?的?)?(?<verb>${MOVE})出?${INTO}?(?<to>▣)[里上]?${DEBT}`,
  form`(?:[从用由]?(?<from>▣)里?)?[往给向](?<to>▣)里?(?<verb>${MOVE})[入进]?`,
  form`[往给向]?(?<to>▣)里?(?<verb>存)[入进]?(?<from>▣)`,
  form`(?<verb>${MOVE})出?(?<from>▣)${INTO}(?<to>▣)里?`,
  form`(?<verb>${MOVE})${INTO}?(?<to>▣)${DEBT}[从用]?(?<from>▣)(?:[转付扣还]的)?`,
  form`(?<to>▣)${DEBT}里?(?<verb>还[款清掉]?|充值?|[存转买]入|存|买|定投|申购|加仓)(?<from>▣)?`,
  form`[从在]?(?<from>▣)里?(?<verb>提现|赎回|卖[出掉]?|转出|取[现款]?)`,
  form`(?<verb>赎回|卖[出掉]?|sold )(?<from>▣)`,
  form`(?:[从用](?<from>▣))?[在去从]?(?:atm机?|银行|取款机)?[上里]?(?<verb>提现|取[现款]?)(?<to>▣)?`,
  form`(?<verb>${ENGLISH_MOVE})(?: from (?<from>▣))? (?:to|into|in|towards?|off(?: of)?) (?<to>▣)${DEBT}`,
  form`(?<verb>${ENGLISH_MOVE})(?: (?:to|into|in|towards?|off(?: of)?|on))? (?<to>▣)${DEBT} (?:from|with|using|out of) (?<from>▣)`,
  form`(?<verb>paid (?:off|down)|repaid|topped up|paid(?! on))(?: on)? (?<to>▣)${DEBT}(?: off| with| by)?`,
  form`made an? (?<verb>payment|transfer) (?:on|to|towards?) (?<to>▣)(?: from (?<from>▣))?`,
  form`(?<verb>deposited)(?: in)? (?<from>▣) (?:to|into|in) (?<to>▣)`,
  form`(?<verb>bought) (?<to>▣)(?: (?:from|with) (?<from>▣))?`,
  form`(?<verb>withdrew|pulled(?: out)?|took(?: ▣)? out|got ▣ out|cashed out|atm(?: withdrawal)?)(?:(?: in)? (?<to>▣))?(?: (?:from|of) (?<from>▣))?(?: (?:from|at|of) (?:the |an )?atm)?`,
  form`(?<to>▣) (?<verb>(?:re)?payment|top[ -]up)(?: from (?<from>▣))?`,
  form`(?:from )?(?<from>▣) ?(?:to|到|->|→) ?(?<to>▣)`,
];

/** A transfer, with the side that its verb implies. */
export function readTransfer(phrase: Phrase, book: Book): Fact | undefined {
  const slots = skeletonOf(phrase).match(...TRANSFERS);
  if (!slots) return undefined;
  const verb = slots.verb?.text ?? '';
  let [from, to] = [slots.from?.parties[0], slots.to?.parties[0]];
  if (/^(?:还|paid$|(?:re)?payment)/.test(verb) && to && !isDebt(to)) {
    // 还招行 can only mean that bank's card, and "paid cash" is no transfer.
    const cards = to.fits.filter(isDebt);
    if (cards.length === 0 && !(from && verb === 'paid')) return undefined;
    if (cards.length > 0) to = { ...to, kind: 'card', fits: cards };
  }
  if (/^(?:买|bought)/.test(verb) && to?.kind !== 'investment') return undefined;
  if (/^(?:卖|sold)/.test(verb) && from?.kind !== 'investment') return undefined;
  if (/^(?:存|deposited)/.test(verb) && to?.kind === 'cash') [from, to] = [to, from];
  if (/^(?:赎回|取)/.test(verb) && !from && to && to.kind !== 'cash' && !phrase.has(/[到入进]/))
    [from, to] = [to, undefined];
  if (/^(?:取|withdrew|pulled|took|got|atm)/.test(verb) && from?.kind !== 'investment')
    to ??= accountOfKind('cash', book);
  const title = phrase.without(/^我|^i |¤的?|了/).typed;
  return { ...factOf('transfer', phrase, title), account: from, toAccount: to };
}

const EXCHANGE = form`我?(?:[从用]?(?<from>▣)里?的?)?[用拿花把]?了?¤(?:兑?换|购汇|买)了?成?了?¤(?:[存转]?[到入](?<to>▣)|(?<cash>▣))?
  |(?:i )?(?:exchanged|converted|changed) ¤(?: from (?<source>▣))? (?:for|to|into) ¤(?: (?:in|into) (?<target>▣))?`;

/** 用7200换了1000美元. */
export function readExchange(phrase: Phrase, book: Book): Fact | undefined {
  const slots = phrase.match(EXCHANGE);
  const [given, got] = phrase.amounts.map(({ amount }) => amount);
  if (!slots || !given || !got || (given.unit ?? book.currency) === (got.unit ?? book.currency)) return undefined;
  const held = book.accounts.filter(({ currency }) => got.unit && currency === got.unit);
  const fitting = held[0] && { name: held[0].name, kind: held[0].kind, fits: held };
  return {
    ...factOf('transfer', phrase, /[一-鿿]/.test(phrase.text) ? '换汇' : 'Currency exchange'),
    account: (slots.from ?? slots.source)?.parties[0],
    toAccount: (slots.to ?? slots.target)?.parties[0] ?? fitting,
    converted: { amount: got.value, currency: got.unit },
  };
}
