import type { ToolEntry } from '#contracts';

/** Verbs of changing anything at all. Each toolset adds its own. */
const ZH_VERBS =
  '记录 登记 录入 添加 新增 创建 保存 删除 移除 修改 更新 更正 撤销 撤回 恢复 取消 提交 设置 设定 設定 記錄 刪除';
const EN_VERBS =
  'recorded logged saved added created entered deleted removed updated changed corrected undone undid restored cancelled canceled';
const IRREGULAR: Record<string, string> = {
  send: 'sent',
  pay: 'paid',
  buy: 'bought',
  sell: 'sold',
  make: 'made',
  write: 'written|wrote',
  run: 'ran',
};
const ZH_RESULT = '[记記存删刪改加](?:好|下来?|上|掉|完|成|为|到|进|入)';
const ZH_HELPER = '(?:[帮为给替幫為][你您]|成功|全部|都|把[^，。,]{1,20}?|将[^，。,]{1,20}?)';

/** After a word that denies, supposes or promises, or of what the user did, nothing is claimed. */
const HEDGE =
  /[没沒](?!问题)|未|就|无法|不能|不会|如果|是否|一旦|之后|以后|^[你您](?!的).{0,4}(?:已|之前|刚才)|\b(?:not|no(?! problem| worries)|nothing|never|if|once|when|whether|after|can|will|be|you)\b(?<!for you)|n['’]t\b/i;
const QUESTION = /[吗嗎没沒?？]$/;
const CLAUSE = /(?:[^。！？；，\n!?;,.:：—]|[.,](?=\d))+[?？]?/g;
const FIRST_PERSON = /\b(?:I|we)\b|我|[帮为给替幫為][你您]/i;

/** `own`: the speaker says that they did it. `told`: it is said to have been done, perhaps long ago. */
export type Claim = 'own' | 'told' | null;

const patterns = new WeakMap<ToolEntry[], RegExp>();

/** Whether a reply says that something was changed, in the words of any of these tools. Chinese and English only. */
export function claimIn(reply: string, tools: ToolEntry[]): Claim {
  if (!patterns.has(tools)) patterns.set(tools, patternFor(tools));
  const claims = (reply.match(CLAUSE) ?? []).flatMap((clause) => {
    const claim = patterns.get(tools)!.exec(clause);
    const said = claim && clause.slice(0, claim.index + claim[0].length);
    return said && !QUESTION.test(clause) && !HEDGE.test(said) ? [said] : [];
  });
  if (claims.length === 0) return null;
  return claims.some((said) => FIRST_PERSON.test(said)) ? 'own' : 'told';
}

function patternFor(tools: ToolEntry[]): RegExp {
  const words = tools.filter(({ effect }) => effect === 'write').flatMap(doneWordsOf);
  const zh = [...ZH_VERBS.split(' '), ...words.filter((word) => !/^\w/.test(word))].join('|');
  const en = [...new Set([...EN_VERBS.split(' '), ...words.filter((word) => /^\w/.test(word))])].join('|');
  const claims = [
    `已[经經]?${ZH_HELPER}{0,3}(?:${zh}|${ZH_RESULT}|[记記删](?![得住录錄账下好上入除]))(?![的过])`,
    `(?:(?:${zh})(?:下来?|[好上完])?|${ZH_RESULT})(?:[了啦]|成功|完成|完毕)`,
    `[帮为给替][你您][记删改加]了`,
    `\\b(?:I|we)(?:['’]ve| have)?(?: (?:just|now|already|also|successfully|gone ahead and|went ahead and))* (?:set|noted|${en})\\b`,
    `(?:\\b(?:has|have) (?:now |just |already )?been|\\b(?:is|are) now|\\b(?:it|that)(?:['’]s| is)|\\b(?:was|were)|\\bsuccessfully) (?:successfully )?(?:${en})\\b`,
    `\\b(?:${en}) successfully`,
    `^\\W*(?:${en})\\b(?! [a-z]+s$)`,
    `^\\W*(?:\\w+ ){1,2}(?:${en})\\W*$`,
  ];
  return new RegExp(claims.join('|'), 'i');
}

/** As its toolset declares them. Otherwise they are made from its name, and from the verb that opens its description. */
function doneWordsOf({ name, description, guide }: ToolEntry): string[] {
  if (guide?.done) return guide.done.map((word) => word.replace(/[^\p{L} ]/gu, '.'));
  const verbs = `${name} ${/^[a-z]+/i.exec(description)?.[0].replace(/s$/, '') ?? ''}`.replace(
    /(?<=[a-z])(?=[A-Z])/g,
    ' ',
  );
  const pasts = (verbs.toLowerCase().match(/[a-z]{3,}/g) ?? []).map((verb) =>
    Object.hasOwn(IRREGULAR, verb)
      ? IRREGULAR[verb]!
      : `${verb.replace(/e$/, '').replace(/y$/, '[yi]')}${verb.at(-1)}?ed`,
  );
  return [...pasts, ...(/^\p{sc=Han}{2}/u.exec(description) ?? [])];
}

const ASKS_FOR_TEXT =
  /草拟|起草|拟一|写[一个封份段条]|翻译|润色|改写|\b(?:draft|compose|translate|rephrase|reword|rewrite|proofread|write (?:me |up )?(?:an?|the|some))\b/i;
const QUOTED = /"[^"\n]*"|“[^”]*”|「[^」]*」|```.*?```|^>.*$/gms;

/** Whether the claim is the reply's own, and no part of a text that it quotes or was asked to write. */
export const isPlainClaim = (reply: string, message: string, tools: ToolEntry[]): boolean =>
  !ASKS_FOR_TEXT.test(message) && claimIn(reply.replace(QUOTED, ' '), tools) !== null;

export const isThanks = (message: string): boolean =>
  message.length < 80 &&
  /^[\s\p{P}]*(?:(?:谢谢你?|多谢|感谢|好的?|嗯|行|收到|ok(?:ay)?|thanks?(?: you)?|thx|great|cool|perfect)[\s\p{P}]*){1,4}$/iu.test(
    message,
  );
