// The forms in which money is owed between the user and another person.
import { fold } from '#language';
import { findCategory } from '../categories.js';
import { form, words, type Phrase } from '../grammar/phrase.js';
import { DENIED, INTENDED, NAME, OUTSIDER, SOMEONE } from '../grammar/vocabulary.js';
import { skeletonOf } from './transfers.js';
import { newPerson, personIn, factOf, type Fact } from './fact.js';
import { titleOf } from './title.js';
import { takeAccount } from './via.js';

const WHO = words`(?:${SOMEONE}(?=${NAME}))?(?<who>${NAME})`;
const FROM = /[找跟向问管从和]/;
const THERE = /(?:[这那][里儿边]?)?/;
const WHAT = /[^，,]{0,14}/;
const OWED = /(?: (?:i|he|she) (?:owed|borrowed|lent)(?: me| him| her)?)?/;
const FOR = /(?: for [a-z' ]{1,40})?/;

/**
 * - `out`, `in`: money went to the person, or came from them.
 * - `theirs`: they paid for something of the user's.
 * - `owesMe`, `iOwe`: what stands between them now.
 */
type Meaning = 'out' | 'in' | 'theirs' | 'owesMe' | 'iOwe';

const SURE: Record<Meaning, RegExp[]> = {
  out: [
    form`借给${WHO}`,
    form`${WHO}(?:${FROM}我${THERE}借[走去]?|借走)`,
    form`[帮替给]${WHO}(?:垫付?|代[付买交])${WHAT}|[帮替](?<known>☺)[付买带交]${WHAT}`,
    form`(?:归?还|还款)给?${WHO}`,
    form`给${WHO}还款?|把?[欠借](?<known>${NAME})的?还[清掉]?`,
    form`(?:lent|loaned|spotted|fronted|repaid|paid back)(?: to)? ${WHO}(?: the)?${OWED}${FOR}`,
    form`${WHO} borrowed(?: from me)?${FOR}`,
    form`(?:paid|gave|sent) ${WHO} back(?: the)?${OWED}${FOR}|paid back to (?<known>${NAME})`,
    form`covered (?<known>☺)(?:'s [a-z ]{1,30}| for [a-z ]{1,30})`,
  ],
  in: [
    form`${FROM}${WHO}${THERE}借`,
    form`${WHO}借给我`,
    form`${WHO}(?:把${WHAT}|[欠借]我的?)?(?:归?还|还款|还[清回])(?:给?我(?:${WHAT}费?的?)??)?`,
    form`收[到回]${WHO}的?(?:还款?|还我?的|[借欠]款)`,
    form`borrowed from ${WHO}${FOR}|(?:got|received) back from (?<known>${NAME})${FOR}`,
    form`${WHO} (?:(?:lent|loaned|spotted|repaid)(?: me)?|(?:(?:paid|gave|sent|venmoed) (?:me )?back|returned)(?: the)?)${OWED}${FOR}`,
  ],
  theirs: [
    form`(?<thing>${WHAT}?)是?${WHO}[帮替给]我(?:垫付?|代?付)的?(?<what>${WHAT})`,
    form`${WHO} (?:covered|fronted) (?:me for|my) (?<what>[a-z ]{1,30})`,
    form`owe (?<known>☺) for (?<what>[a-z' ]{1,40})`,
  ],
  owesMe: [form`(?<known>☺)(?:现在|目前|一共|总共|还)+欠着?我|(?<who>☺) (?:still|now) owes me`],
  iOwe: [form`(?:现在|目前|一共|总共|还)+欠着?(?<known>☺)|(?:still|now) owe (?<who>☺)`],
};

/** 借 runs both ways, money sent to someone who has an account may be a gift, and a debt may be old or new. */
const LIKELY: Partial<Record<Meaning, RegExp[]>> = {
  out: [
    form`借${WHO}|借给(?<known>[^我，,]{1,6})`,
    form`给(?<who>☺)(?:转账?|打|汇)?|(?:转账?|打|汇)给?(?<known>☺)`,
    form`(?:sent|gave|paid|transferred)(?: to)? (?<who>☺)|(?<known>${NAME}) owes me for [a-z' ]{1,40}`,
    form`(?:[交付]给${WHO})?${WHAT}(?<!退.{0,8})(?<label>押金|保证金)|.{0,30}\b(?<known>deposit)\b(?<!direct deposit)(?! hit| came| back| refund).{0,30}`,
    form`[帮替](?<who>${OUTSIDER})[付买带交]${WHAT}`,
    form`${WHAT}(?<label>垫付)${WHAT}`,
  ],
  in: [
    form`${WHO}借我`,
    form`(?<who>☺)(?:(?:转账?|打|发)给?我|给我(?:转账?|打)?|[转打]来)|收到(?<known>☺)的?(?:转账|转的)?`,
    form`(?<who>☺) (?:sent|gave|paid|transferred|venmoed) me${FOR}|(?:got|received) from (?<known>☺)${FOR}`,
    form`(?<who>${SOMEONE})(?:退.{0,4}押金|把押金退.{0,3})`,
    form`${WHAT}(?:退.{0,6}(?<label>押金|保证金)|(?<known>押金)退.{0,3})`,
  ],
  owesMe: [form`${WHO}还?欠着?我|(?<known>${NAME})(?: still)? owes me`],
  iOwe: [form`还?欠着?${WHO}|(?:still )?owe (?<known>${NAME})`],
};

export function readLoan(whole: Phrase): Fact | undefined {
  const { account, rest } = takeAccount(whole);
  const skeleton = skeletonOf(rest);
  for (const table of [SURE, LIKELY]) {
    for (const [meaning, forms] of Object.entries(table) as [Meaning, RegExp[]][]) {
      const slots = skeleton.match(...forms);
      const named = slots?.who ?? slots?.known ?? slots?.label;
      if (!slots || !named || isThing(named) || (meaning === 'in' && skeleton.has(/还[欠差要没有剩得]/))) continue;
      const person = slots.label?.has(/垫付/) ? newPerson('公司') : personIn(named);
      const doubtful =
        table === LIKELY ||
        skeleton.has(INTENDED) ||
        skeleton.has(DENIED) ||
        named.has(/^(?:[他她]|s?he|him|her|them|they)$/);
      const read = { ...factOf('transfer', whole, rest.without(/^我|^i |¤的?|了/).typed), doubtful };
      switch (meaning) {
        case 'out':
          return { ...read, account, toAccount: person };
        case 'in':
          return { ...read, account: person, toAccount: account };
        case 'theirs': {
          const title = [slots.thing, slots.what].map((slot) => slot && titleOf(slot)).find(Boolean);
          return { ...read, type: 'expense', title: title ?? read.title, account: person };
        }
        default:
          return { ...read, type: 'balance', account: person, amount: meaning === 'iOwe' ? -read.amount : read.amount };
      }
    }
  }
  return undefined;
}

/** 高铁 and "rent" have the shape of a name. */
function isThing(named: Phrase): boolean {
  const known = findCategory(fold(named.typed), true);
  return !named.has(form`${SOMEONE}|landlord`) && ((known?.word.length ?? 0) > 1 || named.has(/贷|款|loan|debt/));
}
