import { anyOf } from '#language';
import type { Party } from '../grammar/parties.js';
import { words, type Phrase } from '../grammar/phrase.js';

/** The account that paid or received: 用微信, 工行卡转的, 打到工行卡, "on my Visa". */
const VIA = words`(?:都?是?(?:使?用|从|刷|走|通过)了?的?是?|(?:原路|自动)?[打发存转退]回?[到入进至回]了?|(?<=到账|[发退]了?¤?)到?|到)▣[里上]?(?:(?:[支]?付|转|刷|扣|交|给)的|支付|付款|了$)?
  |都?是?▣[里上]?(?:自动)?(?:(?:支?付|转账?|刷|扣|交|给|收)的|支付|付款|(?<=自动)扣|扣款?$)
  |\b(?:(?:both|all) )?(?:(?:paid|put it|charged(?: it)?|went) (?=[a-z]+ ▣$))?(?:on|with|from|via|by|using|into|in|to|out of|hit) ▣
  |(?<=^|¤ ?)(?:都是|both |all )?▣(?=$| ?¤)|(?<=¤ )▣(?= (?:for|on|at|to)\b)|(?<=[一-鿿☺])▣(?=¤?$|[转发还借][给了]?我)|^▣(?=[买付交花充点转刷扣收给借还])`;

const PAYING = words`[都是我他她用使刷从走给打在到出付支款扣转账交收发存退回原路进入的上里了钱过去先]|直接|自动|余额|▣
  |\b${anyOf('i we it that both all was went came paid used using charged put on with from via by into in to out of')}\b| `;

/** The account of a phrase that says nothing else: 走的工行卡, 钱到支付宝了, "used the Visa". */
export const onlyAccountIn = (phrase: Phrase): Party | undefined =>
  phrase.parties.length === 1 && phrase.hasOnly(PAYING) ? phrase.parties[0] : undefined;

/** Takes the account out of a phrase. One that only leads a Chinese title, as in 信用卡年费, stays in it. */
export function takeAccount(phrase: Phrase): { account?: Party; rest: Phrase } {
  const marked = phrase.match(VIA)?.all;
  if (marked && phrase.text.indexOf('▣') === phrase.text.lastIndexOf('▣'))
    return { account: marked.parties[0], rest: phrase.without(VIA) };
  return { account: phrase.match(/^▣(?=[一-鿿])/)?.all?.parties[0], rest: phrase };
}
