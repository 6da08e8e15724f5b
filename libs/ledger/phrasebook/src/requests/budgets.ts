import { anyOf, blankOut, everywhere, mayBeAmount, pattern, type Reading } from '#language';
import { findCategory } from '../categories.js';
import { callTo, type Step } from '../step.js';
import { NOT_AN_ORDER } from './orders.js';

const BUDGET = /预算|限额|每个?月.{0,8}(?:最多|不超过|上限)|\bbudgets?\b|^(?:limit|cap)\b.{0,60}\bmonth/;
const REMOVE = /取消|删[除掉]?|去掉|清除|\b(?:remove|delete|clear|cancel)\b/;
/** Budgets are monthly, and "买电脑预算8000" is a plan. */
const OTHER_KIND =
  /[买了剩]|[每本这][周天日]|年|打算|转账|\b(?:week|day|year|annual|spent|paid|bought|left|over|under|new)|daily/;
const FRAME = everywhere(pattern`
  ${REMOVE} | ${anyOf('请 帮我 给我 把 我的? [每本这]一?个?月 月度? 总共? 的 预算 限额 最多花? 不超过 上限 [设定改调][置定整]? [为成到在是] 一?[个下] 吧 了 分类')}
  | \b${anyOf('please set change make update limit cap spending my the an? overall total monthly budget to at of is for on per this month category')}\b | [\s:，,。.]`);

/** Sets, removes or shows monthly budgets. */
export function readBudget({ text, clauses, times }: Reading, chinese: boolean): Step | null {
  if (!BUDGET.test(text)) return null;
  const amounts = clauses.flatMap((clause) => clause.numbers.filter(mayBeAmount).map((amount) => ({ amount, clause })));
  if (NOT_AN_ORDER.test(text) || /[?吗]|多少|够|(?<!不)超/.test(text) || (amounts.length === 0 && !REMOVE.test(text))) {
    const month = times[0]?.readings[0]?.start.slice(0, 7);
    return callTo('get_budgets', month ? { month } : {});
  }
  /** Undefined where the words name something that is no known category. */
  const scopeOf = (words: string): { category?: string } | undefined => {
    const rest = words.replace(FRAME, ' ').trim();
    const category = findCategory(rest, chinese)?.name;
    return category ? { category } : rest ? undefined : {};
  };
  if (amounts.length === 0) {
    const scope = scopeOf(text);
    return scope ? callTo('set_budget', { amount: 0, ...scope }) : { say: 'whichBudget' };
  }
  const words = blankOut(
    text,
    amounts.map(({ amount }) => amount),
    ' ',
  );
  const calls = amounts.flatMap(({ amount: { value, unit: currency }, clause }) => {
    const scope = scopeOf(amounts.length > 1 ? words.slice(clause.from, clause.to) : words);
    const isAlone = clause.numbers.filter(mayBeAmount).length === 1;
    return scope && isAlone && value >= 0 ? [{ name: 'set_budget', args: { amount: value, ...scope, currency } }] : [];
  });
  return OTHER_KIND.test(text) || REMOVE.test(text) || calls.length < amounts.length
    ? { say: 'whichBudget' }
    : { calls };
}
