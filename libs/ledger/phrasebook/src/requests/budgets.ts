import type { Args } from '#contracts';
import { anyOf, blankOut, everywhere, mayBeAmount, pattern, type Reading } from '#language';
import { findCategory } from '../categories.js';
import { callTo, type PlannedCall, type Step } from '../step.js';
import { NOT_AN_ORDER } from './orders.js';

const BUDGET = /预算|限额|每个?月.{0,8}(?:最多|不超过|上限)|\bbudgets?\b|^(?:limit|cap)\b.{0,60}\bmonth/;
const REMOVE = /取消|删[除掉]?|去掉|清除|\b(?:remove|delete|clear|cancel)\b/;
const YEARLY = /[每今全]年|年度|\b(?:yearly|annual|(?:a|per|each|every|this) year)\b/;
const CARRIED =
  /(?:(?:结余|剩[下余]的?|花不完的?)?(?:可以?|自动)?结转(?:到下个?[月年期])?)|\b(?:(?:that|which|and|with) )?(?:carr(?:y|ies)|rolls?)[ -]?over\b/;
/** Budgets are monthly or yearly, and "买电脑预算8000" is a plan. */
const OTHER_KIND =
  /[买了剩]|[每本这][周天日]|年|打算|转账|\b(?:week|day|year|annual|spent|paid|bought|left|over|under|new)|daily/;
const FRAME = everywhere(pattern`
  ${REMOVE} | ${anyOf('请 帮我 给我 把 我的? [每本这]一?个?月 月度? 总共? 的 预算 限额 最多花? 不超过 上限 [设定改调][置定整]? [为成到在是] 一?[个下] 吧 了 分类')}
  | \b${anyOf('please set change make update limit cap spending my the an? overall total monthly budget to at of is for on per this month category')}\b | [\s:，,。.]`);

/** Sets, removes or shows budgets. */
export function readBudget(reading: Reading, chinese: boolean): Step | null {
  const { clauses, times, today } = reading;
  if (!BUDGET.test(reading.text)) return null;
  const terms = {
    ...(YEARLY.test(reading.text) && { every: 'year' }),
    ...(CARRIED.test(reading.text) && { carryOver: true }),
  };
  const text = reading.text.replace(everywhere(pattern`${YEARLY} | ${CARRIED}`), ({ length }) => ' '.repeat(length));
  const amounts = clauses.flatMap((clause) => clause.numbers.filter(mayBeAmount).map((amount) => ({ amount, clause })));
  if (NOT_AN_ORDER.test(text) || /[?吗]|多少|够|(?<!不)超/.test(text) || (amounts.length === 0 && !REMOVE.test(text))) {
    const [days] = times[0]?.readings ?? [];
    const month = days && (days.start <= today && today <= days.end ? today : days.start).slice(0, 7);
    return callTo('get_budgets', month ? { month } : {});
  }
  /** The call for the budget that `words` name. Undefined if they name anything but one category. */
  const setting = (words: string, limit: Args): PlannedCall | undefined => {
    const args = { ...limit, ...terms };
    const rest = words.replace(FRAME, ' ').trim();
    if (!rest) return { name: 'set_budget', args };
    const known = findCategory(rest, chinese);
    if (!known || !/^(?:e?s|[费钱类])?$/.test(rest.replace(known.word, ''))) return undefined;
    return {
      name: 'set_budget',
      args: { ...args, category: known.name },
      doubt: known.whole ? undefined : 'wholeCategory',
    };
  };
  // 取消餐饮预算结转 removes no budget, and of several budgets only some may be yearly.
  if ((amounts.length === 0 && terms.carryOver) || (amounts.length > 1 && text !== reading.text))
    return { say: 'whichBudget' };
  if (amounts.length === 0) {
    const call = setting(text, { amount: 0 });
    return call ? { calls: [call] } : { say: 'whichBudget' };
  }
  const words = blankOut(
    text,
    amounts.map(({ amount }) => amount),
    ' ',
  );
  const calls = amounts.flatMap(({ amount: { value, unit: currency }, clause }) => {
    const call = setting(amounts.length > 1 ? words.slice(clause.from, clause.to) : words, { amount: value, currency });
    const isAlone = clause.numbers.filter(mayBeAmount).length === 1;
    return call && isAlone && value >= 0 ? [call] : [];
  });
  return OTHER_KIND.test(text) || REMOVE.test(text) || calls.length < amounts.length
    ? { say: 'whichBudget' }
    : { calls };
}
