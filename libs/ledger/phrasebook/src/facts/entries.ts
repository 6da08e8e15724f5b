// The two forms of spending and income: a sentence with a word of paying, and a note of a thing and its price.
import { fold } from '#language';
import { CURRENCY_TALK } from '#ledger/words';
import { findCategory } from '../categories.js';
import { isDebt } from '../grammar/parties.js';
import { words, type Phrase } from '../grammar/phrase.js';
import * as is from '../grammar/vocabulary.js';
import { typeOf } from './direction.js';
import { factOf, type Fact } from './fact.js';
import { titleOf } from './title.js';
import { takeAccount } from './via.js';

const UNIT = /[个杯瓶份张件包盒箱袋只支条双本斤晚次位人碗罐升节]|小时/;
const PER_UNIT = words`(?:每${UNIT}|(?<=^|[，,])一(?:${UNIT}|[^共起下])|单价|\beach(?: was| cost)? |@ ?|(?<=\d ?)[x×*] ?)(?=¤)
  |(?<=¤)(?:[一每/]${UNIT}| ?[x×*] ?(?=\d)| (?:each|apiece|a piece|ea|per [a-z]{2,10}|an? (?:night|pop|head|kilo|pound|gallon|litre|liter|hour))\b)`;
const ONE_BEFORE_AMOUNT = words`一${UNIT}(?=¤)`;
const LISTED =
  /(?:原价|标价|吊牌价|本来|原本|税前|应发|\b(?:originally|listed at|list price|regularly) )(?:是|was )?(?=¤)/;
/** Words for change, a discount or a share, which mean that the amount is not what was paid. */
const UNWORKED =
  /各|找[了零回我]|¤.*(?:[\d一二三四五六七八九]折|\d ?%)|\b(?:change back|minus|half)\b(?! (?:an?|price|dozen))/;

/** Matches before a person who is the subject, and not a companion (和老王) or a receiver (给妈妈). */
const AS_SUBJECT = /(?<![和跟给请帮带陪替为与同送还在去到约看随].{0,4})/;
/** Other people's occasions, for which it is the user who pays. */
const OCCASION = /[婚聚礼]|生日|生孩子|满月|搬家|红包|份子/;

/** Someone else is the subject, and the money is not for the user. */
const OTHERS = words`${AS_SUBJECT}(?:${is.SOMEONE}|(?<![其吉])[他她]|别人|人家|有人|医生|师傅)
  (?!过?生日|.{0,8}(?:[给还转发付]了?给?我|报销|补贴|[转打]来|(?<![头理沙])发))[^我]{0,8}?(?:[花买付交掏充换赚挣卖中输亏出存]|请|给(?!了?[我¤])|收到|工资|奖金)
  |^${is.OUTSIDER}(?!.*(?:[我请]|${OCCASION}))|[请替帮]我(?:[吃喝看付买]|们)|给我买|送我|\b(?:treated|bought|got) (?:me|us)\b|\bpaid (?:for )?by\b|\bon (?:him|her|them|(?:my|the) (?:boss|friend|dad|mom|mum|company|house))$`;

/** Someone outside the household has a part in it, whatever the verb: 表妹房租, 酒店单位订的. */
const THIRD_PARTY = words`${AS_SUBJECT}(?!☺|儿子|女儿|老[公婆]|媳妇)${is.SOMEONE}(?!楼下|附近|门口|.*${OCCASION})`;
/** Money that comes in is the user's if it is from them, and not if it is only theirs: 我姐工资. */
const FROM_THEM = words`公司|单位|收到|${is.SOMEONE}.*(?:[我给发转打补付报来]|退(?!休))`;

const SUBJECT = words`^(?<subject>.*?) ?(?=\b[a-z])(?=${is.VERB})`;
const PERSONAL_ACT =
  /^(?:spent|paid|bought|earned|sold|got|won|made|gave|sent|dropped|had|took|blew|ordered|received|donated) /;
const PAYS_ME = words`\b(?:me|us)\b|\b(?:client|customer|tenant|employer|gig|job|shift)\b`;
const OWN_ACT = /[吃喝打加看剪理洗做坐点补住玩取寄配拿来用弄搞叫烫染拔存逛去到囤添购称贴烤泡停骑唱缝印]了/;
/** Harmless words in a short note, such as the 我在 of 我在东京. */
const OWN_SETTING = /^我们?|^an? (?=¤)|(?<![现实])在(?=[^¤]{2})/;
/** With no 了 and no number, a measure word tells what is still to be done: 换个轮胎, 交一下物业费. */
const TO_DO = /(?<![了\d一两二三四五六七八九十几半每])[个趟](?![税人])|一下/;
/** Only a debt is paid off, and this one is no account of the book. */
const REPAID = /\bpaid (?:¤ )?(?:off|down)\b/;
const WAS = /\b(?:was|were)(?= (?:an? )?¤)|(?<=□)是(?!¤)|^(?:my|the|our) /;

export const isOthers = (phrase: Phrase): boolean => phrase.has(OTHERS) || hasOtherSubject(phrase);

/** Nothing in it says that the money did not move, or was not the user's. */
export const isPlain = (phrase: Phrase): boolean =>
  ![is.INTENDED, is.DENIED, is.REPORTED, is.HELD].some((hedge) => phrase.has(hedge)) && !isOthers(phrase);

function hasOtherSubject(phrase: Phrase): boolean {
  const subject = phrase.match(SUBJECT)?.subject;
  if (!subject?.has(/[a-z☺]/) || phrase.has(PAYS_ME) || subject.has(/\b(?:i|we|i've|we've|got|was|were|been)$/))
    return false;
  // "Anna paid 20" has another person as its subject, but "rent paid 900" does not.
  const said = phrase.slice(subject.text.length);
  return said.has(PERSONAL_ACT) && (!thingIn(subject) || said.has(/^[a-z]+ (?:(?:the|an?|my|our|his|her) |☺)/));
}

export const thingIn = (phrase: Phrase): string | undefined => findCategory(fold(phrase.typed), true)?.word;

const MAX_THINGS = 6;

/** The words of a phrase that are not known as things, so that the 不 of 尿不湿 denies nothing. */
function besideThings(phrase: Phrase, most = MAX_THINGS): Phrase {
  const thing = thingIn(phrase) ?? '';
  const at = /^[一-鿿]{2,}$/.test(thing) ? phrase.text.indexOf(thing) : -1;
  return at < 0 || most === 0
    ? phrase
    : besideThings(phrase.slice(0, at).plus(phrase.slice(at + thing.length), '□'), most - 1);
}

function isReadWhole(phrase: Phrase, { type, title, open }: Fact, asked: boolean): boolean {
  const marked = phrase.amounts[0]?.amount.role === 'amount';
  const known = thingIn(phrase) !== undefined || type !== 'expense';
  const rest = besideThings(phrase);
  if (!isPlain(rest) || (!marked && !rest.has(is.PAID) && rest.has(is.MEASURED))) return false;
  if (asked && !phrase.has(/你|\byou\b/)) return true;
  if (rest.has(THIRD_PARTY) && (type === 'expense' || !rest.has(FROM_THEM))) return false;
  if (phrase.has(is.PAID)) return !phrase.has(REPAID);
  if (rest.has(is.VERB))
    return (known || marked || rest.has(/\bfor ¤|¤ (?:on|for)\b/)) && !rest.has(/\b(?:to|by|at) ¤/);

  let note = rest.without(OWN_SETTING).without(LISTED).without(CURRENCY_TALK);
  if (known) note = note.without(WAS);
  if (open) note = note.without(/\bat(?= ¤)/);
  if (
    note
      .without(OWN_ACT)
      .without(type === 'expense' ? /$^/ : /[了到来卖]|\b(?:hit|in)\b/)
      .has(is.SENTENCE)
  )
    return false;
  if (phrase.has(OWN_ACT)) return known || marked || phrase.has(/了一?[个次]/);
  if ((type === 'expense' && note.has(/了(?!.*□)/)) || note.has(/.¤的/) || note.has(TO_DO)) return false;
  const isShort = title.split(' ').length <= 4 && (title.match(/[一-鿿]/g)?.length ?? 0) <= 10;
  return (
    known || (isShort && /\p{L}/u.test(title) && (marked || note.has(/¤(?:$| (?:for|on|at|in|total)\b)|^¤[一-鿿]/)))
  );
}

const TIP = /\b(?:plus|with|and) an? (?<rate>\d{1,2}) ?% tip\b|加(?<share>\d{1,2})%的?(?:小费|服务费)/;
const PAY_SLIP = /税[前后]|[应实]发/;

/** Any phrase with one amount, as spending, income or a refund. `asked`: the user said to record it. */
export function readEntry(whole: Phrase, asked: boolean): Fact {
  const { rate, share } = whole.match(TIP) ?? {};
  const { account, rest } = takeAccount(whole.without(TIP));
  // 一杯 before the amount may be the unit of its price (三杯奶茶 一杯16), or count a second thing (奶茶两杯咖啡一杯48).
  const mayBeUnit = rest.has(ONE_BEFORE_AMOUNT) && !rest.has(PER_UNIT) && rest.counts.some((count) => count > 1);
  const open = mayBeUnit || rest.has(PER_UNIT) ? 'unit' : rest.has(LISTED) || rest.has(UNWORKED) ? 'listed' : undefined;
  const phrase = rest.without(mayBeUnit ? ONE_BEFORE_AMOUNT : PER_UNIT);
  const title = titleOf(phrase) || (phrase.has(PAY_SLIP) ? '工资' : '');
  const fact: Fact = { ...factOf(typeOf(phrase.text), phrase, title), account, open };
  const tip = Number((rate ?? share)?.text ?? 0);
  // Only a space shows that 一杯 is the unit. With two counts after it, the amount may be for either: 10块3个，买了6个.
  const hasOpenCount = mayBeUnit
    ? !/ 一.$/.test(rest.typed)
    : !open && rest.slice(rest.text.indexOf('¤')).counts.length > 1;
  const hasOtherAccount = phrase.without(/^▣(?=[一-鿿])/).has(/▣/);
  return {
    ...fact,
    ...(isAgainstItsAccount(fact) && { type: null }),
    ...(tip > 0 && { amount: Math.round(fact.amount * (100 + tip)) / 100 }),
    unpaid: asked ? undefined : whyUnpaid(besideThings(phrase.without(/^.*，/))),
    doubtful: hasOtherAccount || hasOpenCount || !isReadWhole(phrase, fact, asked),
  };
}

/** A debt earns no interest, and an investment pays for nothing: 信用卡利息36, 基金浮盈1200. */
function isAgainstItsAccount({ type, account, phrase }: Fact): boolean {
  if (!account) return false;
  if (type === 'income') return isDebt(account) && phrase.has(/息|interest/);
  return type === 'expense' && account.kind === 'investment' && phrase.has(/^▣/);
}

function whyUnpaid(phrase: Phrase): Fact['unpaid'] {
  if (phrase.has(is.INTENDED) || phrase.has(is.DENIED)) return 'ahead';
  return phrase.has(is.HELD) ? 'held' : undefined;
}
