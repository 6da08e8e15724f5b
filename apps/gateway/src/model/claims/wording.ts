const ZH_VERB =
  '记录|记账|记入|登记|录入|入账|添加|新增|创建|保存|删除|移除|修改|更新|更正|撤销|撤回|导入|恢复|取消|提交|設定|記錄|刪除';
const ZH_RESULT = '[记記存删刪改加](?:好|下来?|上|掉|完|成|为|到|进|入)';
const ZH_HELPER = '(?:[帮为给替幫為][你您]|成功|全部|都|把[^，。,]{1,20}?|将[^，。,]{1,20}?)';
const EN_VERB =
  'recorded|logged|saved|added|created|booked|entered|deleted|removed|updated|changed|corrected|undone|undid|imported|restored|cancell?ed';

const CLAIMS = [
  `已[经經]?${ZH_HELPER}{0,3}(?:${ZH_VERB}|${ZH_RESULT}|[记記删](?![得住录錄账下好上入除]))(?![的过])`,
  `(?:${ZH_VERB}|${ZH_RESULT})(?:[了啦]|成功|完成|完毕)`,
  `[帮为给替][你您][记删改加]了`,
  `\\b(?:I|we)(?:['’]ve| have)?(?: (?:just|now|already|also|successfully))* (?:${EN_VERB})\\b`,
  `(?:\\b(?:has|have) (?:now |just |already )?been|\\b(?:is|are) now|\\b(?:it|that)(?:['’]s| is| was)|\\bsuccessfully) (?:successfully )?(?:${EN_VERB})\\b`,
  `^\\W*(?:${EN_VERB})\\b(?! (?:entries|items|expenses)\\b)`,
  `^\\W*(?:\\w+ ){1,2}(?:${EN_VERB})(?: successfully)?\\W*$`,
];
const CLAIM = new RegExp(CLAIMS.join('|'), 'i');
/** A clause that denies, asks, supposes or promises claims nothing. */
const HEDGE =
  /[没沒未]|无法|不能|不会|如果|是否|一旦|之后|以后|[吗嗎?？]|[你您](?:已经?|之前|刚才)|\b(?:not|no|nothing|never|if|once|when|whether|after|can|will|be|you)\b(?<!for you)|n['’]t\b/i;
const CLAUSE = /[^。！？；，\n!?;,.:：—]+[?？]?/g;

/** Whether a reply says that something was changed. Chinese and English only. */
export function claimsWrite(reply: string): boolean {
  return (reply.match(CLAUSE) ?? []).some((clause) => CLAIM.test(clause) && !HEDGE.test(clause));
}

const ASKS_ABOUT_THE_PAST =
  /[了过上好][吗嗎么没沒吧]|有没有|是不是|是否|成功[吗没]|什么|哪|多少|几笔|\b(?:did(?:n['’]t)?|have you|has|was|were|is (?:it|that|the|my|this)|what|which|how (?:much|many))\b.*\?|^\W*(?:did|have you|has (?:it|that|the|my)|was|were|is|what|which)\b/i;
const ALSO_ORDERS = /再[记来加]|另外|还有|顺便|\b(?:again|another|also)\b/i;
const THANKS =
  /^[\s\p{P}]*(?:(?:谢谢你?|多谢|感谢|好的?|嗯|行|收到|ok(?:ay)?|thanks?(?: you)?|thx|great|cool|perfect)[\s\p{P}]*){1,4}$/iu;
/** A question about earlier work is short, and the patterns need not be linear in a pasted page. */
const LONGEST_QUESTION_CHARS = 300;

/** Whether a message only asks what was done, as in "did that go in?". */
export function asksAboutThePast(message: string): boolean {
  return message.length <= LONGEST_QUESTION_CHARS && ASKS_ABOUT_THE_PAST.test(message) && !ALSO_ORDERS.test(message);
}

export const isThanks = (message: string): boolean => message.length <= LONGEST_QUESTION_CHARS && THANKS.test(message);
