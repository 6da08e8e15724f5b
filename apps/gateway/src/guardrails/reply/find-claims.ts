import { fold } from '#language';

/** What follows a Chinese verb to say that it has been completed. */
const ZH_RESULT = '(?:好|下来?|上|掉|完|成|为|到|进|入)';
const ZH_HELPER = '(?:[帮为给替幫為][你您]|成功|全部|都|把[^，。,]{1,20}?|将[^，。,]{1,20}?)';

/** A clause claims nothing if it denies, supposes or promises, or speaks of what the user did. */
const HEDGE =
  /没(?!问题)|未|就|无法|不能|不会|如果|是否|一旦|之后|以后|^[你您](?!的).{0,4}(?:已|之前|刚才)|\b(?:not|no(?! problem| worries)|nothing|never|if|once|when|whether|after|can|will|be|you)\b(?<!for you)|n't\b/;
const QUESTION = /[吗没?]$/;
const CLAUSE = /(?:[^。，\n!?;,.:—]|[.,](?=\d))+\??/g;
const FIRST_PERSON = /\b(?:i|we)\b|我|[帮为给替幫為][你您]/;

export interface Claim {
  /** Folded. */
  clause: string;
  /** "I have done it", as against "it has been done". */
  isOwn: boolean;
}

const patterns = new WeakMap<string[], RegExp>();

/** The clauses of a reply that say, in one of a tool's `done` words, that it was done. Chinese and English only. */
export function claimsIn(reply: string, done: string[]): Claim[] {
  if (!patterns.has(done)) patterns.set(done, patternFor(done));
  // Folding turns a dash into a hyphen, which ends no clause.
  return (fold(reply.replaceAll('—', ',')).match(CLAUSE) ?? []).flatMap((clause) => {
    const claim = patterns.get(done)!.exec(clause);
    const said = claim && clause.slice(0, claim.index + claim[0].length);
    return said && !QUESTION.test(clause) && !HEDGE.test(said) ? [{ clause, isOwn: FIRST_PERSON.test(said) }] : [];
  });
}

function patternFor(done: string[]): RegExp {
  const words = done.filter(Boolean).map((word) => fold(word).replace(/[^\p{L} ]/gu, '.'));
  const anyOf = (some: string[]): string => `(?:${some.join('|') || '(?!)'})`;
  const zh = anyOf(words.filter((word) => !/^\w/.test(word)));
  const en = anyOf(words.filter((word) => /^\w/.test(word)));
  const claims = [
    // Not where the verb only describes a noun, as in 已记录的, or is the start of another word, as in 记得.
    `已[经經]?${ZH_HELPER}{0,3}(?!${zh}${ZH_RESULT}?[的过得住])${zh}`,
    `${zh}${ZH_RESULT}?(?:[了啦]|成功|完成|完毕)`,
    `\\b(?:i|we)(?:'ve| have)?(?: (?:just|now|already|also|successfully|gone ahead and|went ahead and))* ${en}\\b`,
    `(?:\\b(?:has|have) (?:now |just |already )?been|\\b(?:is|are) now|\\b(?:it|that)(?:'s| is)|\\b(?:was|were)|\\bsuccessfully) (?:successfully )?${en}\\b`,
    `\\b${en} successfully`,
    `^\\W*${en}\\b(?! [a-z]+s$)`,
    `^\\W*(?:\\w+ ){1,2}${en}\\W*$`,
  ];
  return new RegExp(claims.join('|'));
}

const QUOTED = /"[^"\n]*"|“[^”]*”|「[^」]*」|```.*?```|^>.*$/gms;

export const withoutQuotations = (reply: string): string => reply.replace(QUOTED, ' ');
