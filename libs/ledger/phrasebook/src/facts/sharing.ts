// The forms that say that a bill was shared.
import { exact, numberOf } from '#language';
import type { Party } from '../grammar/parties.js';
import { form, words, type Phrase } from '../grammar/phrase.js';
import { NAME, SOMEONE } from '../grammar/vocabulary.js';
import { personIn, type Sharing, type Fact } from './fact.js';

const FEW = /\d{1,2}|[两二三四五六七八九十]|two|three|four|five|six|seven|eight/;
const EQUALLY =
  /(?<![a-z])aa制?(?![a-z]| ?batter|电池)|[平均分]摊|[平均]分|一人一半|各[付出]?一半|对半分?|(?<=[人家])分$/;
const SHARED = words`(?:我们)?(?:${FEW}个?[人家]?|俩|仨)?${EQUALLY}(?:的|下来)?
  |\b(?:we |(?:${NAME}) and i )?(?:split(?:ting)?|went halves|going halves)(?: (?:it|that|the bill|evenly|equally|in half|50/50|${FEW} ways|(?:between|among) (?:the )?(?:${FEW}(?: of us| people)?|us)))*`;
const HEADS = words`(?<![和跟与]|with )(?<heads>${FEW})(?:个?人|[个家]?(?=${EQUALLY})| ways| of us| people)|\b(?:between|among) (?<among>${FEW})\b
  |(?:[和跟与]|with )(?<others>${FEW})(?:个(?:朋友|同事|同学|室友|人)| friends| others| colleagues)|(?<two>俩|一半|对半|halves|half|50/50)|(?<three>仨)`;
const COMPANY = words`(?:[和跟与]|(?<=${SOMEONE}))(?<zh>${SOMEONE})|(?:\bwith|(?<=\bwith [a-z☺ ]{1,20}) and) (?<en>${NAME})|(?<first>${NAME}) and i\b`;
const GROUP = /^(?:朋友|同事|同学|friends|colleagues|coworkers|roommates|others|two|three|four|five)$/;
const PAID_ALL = /我先?[付垫买结刷]|先?垫|先付|^(?:i )?(?:paid|covered)\b|\bi (?:paid|covered)\b/;

/** Takes the words for sharing out of a phrase. Undefined if it has none. */
export const withoutSharing = (phrase: Phrase): Phrase | undefined =>
  phrase.has(SHARED) ? phrase.without(SHARED) : undefined;

function companyIn(phrase: Phrase): Party[] {
  const slots = phrase.match(COMPANY);
  const named = slots?.zh ?? slots?.en ?? slots?.first;
  const known = phrase.parties.filter(({ kind }) => kind === 'person');
  if (!named) return known.slice(0, 1);
  const next = phrase
    .slice(phrase.text.indexOf(slots!.all!.text) + slots!.all!.text.length)
    .match(form`(?:and |[和、]?)(?<who>${SOMEONE}|(?<=and )${NAME}).*`)?.who;
  const all = [personIn(named), ...(next ? [personIn(next)] : []), ...known];
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}

/** Who shares a bill, from all the words about it. */
export function sharingIn(phrase: Phrase, given: Partial<Sharing> = {}): Sharing {
  const others = given.others?.length ? given.others : companyIn(phrase);
  const { heads, among, others: besides, two, three } = phrase.match(HEADS) ?? {};
  const counted =
    (heads ?? among) ? numberOf((heads ?? among)!.text) : besides ? numberOf(besides.text) + 1 : two ? 2 : three && 3;
  const named = others.length > 0 && !others.some(({ name }) => GROUP.test(name.toLowerCase()));
  return {
    ...given,
    others,
    heads: given.heads ?? counted ?? (named ? others.length + 1 : undefined),
    paidAll: given.paidAll ?? (phrase.has(PAID_ALL) || phrase.has(/▣/)),
  };
}

const THEY = words`(?<who>${NAME})|they|他们`;
const OWED = [
  form`${THEY}(?:的?那一?份|的|还?欠我|[要该得][给还]我|该出|应付)是?(?:¤|一半)|(?:其中)?.{0,4}¤是(?:[帮替](?<for>${NAME})[带买付垫]|(?<of>${NAME}))的`,
  form`${THEY}(?: (?:still )?owes? me|'s (?:share|half|part) (?:is|was)) (?:¤|half|(?:his|her) (?:half|share))(?: of (?:it|that))?`,
  form`(?:[他她]们?俩?|大家)?每人(?:再|要|该)?[给转还]给?我¤|(?:everyone|each(?: of them)?|they each) owes? me ¤(?: each)?`,
  form`${THEY}(?:'ll| will) pay me back (?:his|her) (?:half|share)`,
  form`${THEY}的?那一?[半份](?:回头|之后|以后|再|到时候?)*[给还转]给?我`,
  form`(?:half|¤)(?: of (?:it|that))? (?:is|was) (?<who>${NAME})'s|一半是(?<of>${NAME})的`,
];

/** "He owes me half", 老王那份120: the user paid, and this much is another's. */
export function readOwedShare(phrase: Phrase, last: Fact): boolean {
  const slots = phrase.match(...OWED);
  if (!slots || last.type !== 'expense' || phrase.has(/^(?:我|my share)/)) return false;
  const named = slots.who ?? slots.for ?? slots.of;
  const others = named && !named.has(/^(?:[他她]|s?he|they)$/) ? [personIn(named)] : companyIn(last.phrase);
  const owed = phrase.amounts[0]?.amount.value;
  if (owed && phrase.has(/每人|everyone|each/)) {
    last.sharing = { others: [], ...last.sharing, own: owed, paidAll: true };
    last.doubtful ||= !Number.isInteger(last.amount / owed);
    return true;
  }
  if (owed !== undefined && !phrase.has(/欠|owe|份|share|half|part|¤是|[给还]我|'s/)) return false;
  last.doubtful ||= last.sharing !== undefined && owed !== undefined;
  last.sharing = { others, paidAll: true, heads: 2, own: owed === undefined ? undefined : exact(last.amount - owed) };
  return true;
}
