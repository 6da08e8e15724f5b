const ZH_VERB =
  '记录|记账|记入|登记|录入|入账|添加|新增|创建|保存|删除|移除|修改|更新|更正|撤销|撤回|导入|恢复|取消|提交|设置|设定|設定|記錄|刪除';
const ZH_RESULT = '[记記存删刪改加](?:好|下来?|上|掉|完|成|为|到|进|入)';
const ZH_HELPER = '(?:[帮为给替幫為][你您]|成功|全部|都|把[^，。,]{1,20}?|将[^，。,]{1,20}?)';
const EN_VERB =
  'recorded|logged|saved|added|created|booked|noted down|entered|deleted|removed|updated|changed|corrected|undone|undid|imported|restored|cancell?ed';

const CLAIMS = [
  `已[经經]?${ZH_HELPER}{0,3}(?:${ZH_VERB}|${ZH_RESULT}|[记記删](?![得住录錄账下好上入除]))(?![的过])`,
  `(?:(?:${ZH_VERB})(?:下来?|[好上完])?|${ZH_RESULT})(?:[了啦]|成功|完成|完毕)`,
  `[帮为给替][你您][记删改加]了`,
  `\\b(?:I|we)(?:['’]ve| have)?(?: (?:just|now|already|also|successfully|gone ahead and|went ahead and))* (?:set|noted|${EN_VERB})\\b`,
  `(?:\\b(?:has|have) (?:now |just |already )?been|\\b(?:is|are) now|\\b(?:it|that)(?:['’]s| is)|\\b(?:was|were)|\\bsuccessfully) (?:successfully )?(?:${EN_VERB})\\b`,
  `\\b(?:${EN_VERB}) successfully`,
  `^\\W*(?:${EN_VERB})\\b(?! (?:entries|items|expenses)\\b)`,
  `^\\W*(?:\\w+ ){1,2}(?:${EN_VERB})\\W*$`,
];
const CLAIM = new RegExp(CLAIMS.join('|'), 'i');
/** After a word that denies, supposes or promises, or of what the user did, nothing is claimed. */
const HEDGE =
  /[没沒](?!问题)|未|就|无法|不能|不会|如果|是否|一旦|之后|以后|^[你您](?!的).{0,4}(?:已|之前|刚才)|\b(?:not|no(?! problem| worries)|nothing|never|if|once|when|whether|after|can|will|be|you)\b(?<!for you)|n['’]t\b/i;
const QUESTION = /[吗嗎没沒?？]$/;
const CLAUSE = /(?:[^。！？；，\n!?;,.:：—]|[.,](?=\d))+[?？]?/g;

/** Whether a reply says that something was changed. Chinese and English only. */
export function claimsWrite(reply: string): boolean {
  return (reply.match(CLAUSE) ?? []).some((clause) => {
    const claim = CLAIM.exec(clause);
    return claim !== null && !QUESTION.test(clause) && !HEDGE.test(clause.slice(0, claim.index + claim[0].length));
  });
}

const ASKS_IF_DONE =
  /(?:了|过|成功)[吗嗎么没沒]|[记記存删改加][上好下进]?[去来]?(?:[没沒]|了[吧?？])|有没有[^，。]{0,8}[记存删改加]|是不是已经?|是否已|(?:^|[.,;?!] ?|\b(?:so|and|hey|wait) )(?:did(?:n['’]t)?|have you|has|was|were|is|are)\b/i;
const ASKS_WHAT = /什么|哪|多少|几笔|\b(?:what|which|when|how (?:much|many))\b/i;
const ASKS_FOR_MORE = /再[记来加]|又|另外|还有一|顺便|一样|\b(?:again|another|also|same)\b/i;
const THANKS =
  /^[\s\p{P}]*(?:(?:谢谢你?|多谢|感谢|好的?|嗯|行|收到|ok(?:ay)?|thanks?(?: you)?|thx|great|cool|perfect)[\s\p{P}]*){1,4}$/iu;
/** Talk about earlier work is short. */
const LONGEST_REMARK_CHARS = 300;

/** What a user's message is, as far as a claim in its reply is concerned. */
export function kindOf(message: string): 'asks_if_done' | 'asks_what' | 'thanks' | 'other' {
  if (message.length > LONGEST_REMARK_CHARS || ASKS_FOR_MORE.test(message)) return 'other';
  if (ASKS_IF_DONE.test(message)) return 'asks_if_done';
  if (ASKS_WHAT.test(message)) return 'asks_what';
  return THANKS.test(message) ? 'thanks' : 'other';
}

export const numbersIn = (text: string): number[] => (text.match(/\d+(?:\.\d+)?/g) ?? []).map(Number);

/** Whether a message could mean "the same once more": it says so, or it gives a figure of its own. */
export function mayMeanARepeat(message: string): boolean {
  return ASKS_FOR_MORE.test(message) || /[\d二两三四五六七八九十百千万]/.test(message);
}
