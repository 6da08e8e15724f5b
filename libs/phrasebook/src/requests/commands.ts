import { mayBeMoney, type Reading } from '#grounding';
import { findCategory } from '../categories.js';
import type { Conversation } from '../conversation.js';
import { callTo, type Step } from '../step.js';
import { periodOf, subjectOf, typeFilterOf } from './filters.js';

/** A command that is asked about, supposed or forbidden is not given. */
export const NOT_AN_ORDER =
  /别|不要|不用|不想|先不|如果|要是|怎么|如何|能不能|可不可以|是不是|要不要|为什么|了吗|了没|\b(?:don'?t|do not|never|if|how|why|should|did|can i|what)\b/;

const UNDO =
  /^(?:请|帮我|麻烦|please )?(?:撤销|撤回|undo|revert)(?:一下|掉|吧|刚才的?|刚刚的?|上一?[步笔条个次]|最后一?[步笔条]|[那这]一?[笔条个]|的?(?:操作|修改|记录|导入|删除)| (?:that|it|this|the|my|last|change|entry|one|import|please)){0,6}[\s。.!]*$|^(?:把?刚才的?那?[笔条]?)撤[销回]掉?吧?$/;

/** Undoing, budgets, import and export. */
export function readCommand(reading: Reading, conversation: Conversation): Step | null {
  const text = reading.text.trim();
  const files = conversation.current.context?.files ?? [];
  if (files.length > 0 || /^(?:请|帮我|please )?(?:导入|import\b)/.test(text)) return readImport(text, conversation);
  if (UNDO.test(text)) return undo(conversation);
  if (/预算|\bbudgets?\b/.test(text)) return readBudget(reading, conversation.chinese);
  if (
    !/导出|\bexport\b|(?:下载|\bdownload\b).{0,20}(?:账|csv|excel|xlsx|entries|ledger)/.test(text) ||
    NOT_AN_ORDER.test(text)
  )
    return null;
  const [time] = reading.times;
  if (time?.readings.length === 0) return { say: 'whichPeriod' };
  const format = /excel|xlsx|表格|spreadsheet/.test(text) ? 'xlsx' : 'csv';
  return callTo('export_items', {
    ...periodOf(time),
    ...subjectOf(reading, conversation.chinese),
    ...typeFilterOf(reading),
    format,
  });
}

/** Takes back all that the last message changed, newest first, or else the user's last change. */
function undo({ history }: Conversation): Step {
  const changes = (history.at(-1)?.outcomes ?? []).filter(({ name, result }) => name !== 'undo' && result.changeId);
  if (changes.length < 2) return callTo('undo');
  return { calls: changes.reverse().map(({ result }) => ({ name: 'undo', args: { changeId: result.changeId } })) };
}

function readImport(text: string, { current, history }: Conversation): Step {
  // "导入" may follow the message that brought the file, as after a preview.
  const files = [current, history.at(-1)].map((exchange) => exchange?.context?.files).find((list) => list?.length);
  if (!files) return { say: 'attachFile' };
  const asked = /导入|记|合并|\b(?:import|add|load|merge)\b/.test(text) || !/[?吗]/.test(text);
  const dryRun = !asked || NOT_AN_ORDER.test(text) || /预览|试|看看|\b(?:preview|dry[ -]?run|check)\b/.test(text);
  const options = { ...(dryRun && { dryRun }), ...(/合并|\bmerg/.test(text) && { onMatch: 'merge' }) };
  return { calls: files.map(({ id }) => ({ name: 'import_bill', args: { fileId: id, ...options } })) };
}

function readBudget(reading: Reading, chinese: boolean): Step | null {
  const { text, clauses, times } = reading;
  const amounts = clauses.flatMap((clause) => clause.numbers.filter(mayBeMoney).map((amount) => ({ amount, clause })));
  const categoryIn = (words: string): { category?: string } => {
    const category = findCategory(words, chinese)?.name;
    return category ? { category } : {};
  };
  const isQuestion = NOT_AN_ORDER.test(text) || /[?吗]|多少|够|超/.test(text);
  if (amounts.length === 0 && !isQuestion && /取消|删|去掉|清除|\b(?:remove|delete|clear|cancel)\b/.test(text)) {
    const category = categoryIn(text);
    const isOverall =
      /^(?:请|帮我|把|取消|删[除掉]|去掉|清除|总|每?月度?|的|预算|了|吧|remove|delete|clear|cancel|my|the|overall|total|monthly|budget|[ 。.])+$/.test(
        text,
      );
    return category.category || isOverall ? callTo('set_budget', { amount: 0, ...category }) : { say: 'whichBudget' };
  }
  if (amounts.length === 0 || isQuestion) {
    const month = times[0]?.readings[0]?.start.slice(0, 7);
    return callTo('get_budgets', month ? { month } : {});
  }
  // Budgets are monthly, and "买电脑预算8000" is a plan.
  const isOther =
    /[买花了剩]|[每本这][周天日]|年|打算|\b(?:week|day|year|annual|spent|paid|bought|left|over|under|new)|daily/.test(
      text,
    );
  const calls = amounts.map(({ amount, clause }) => {
    const words = amounts.length > 1 ? clause.text : text;
    const category = categoryIn(words);
    const isOverall = OVERALL.test(words.replace(text.slice(amount.from, amount.to), ''));
    const args = { amount: amount.value, ...category, ...(amount.currency && { currency: amount.currency }) };
    return (category.category ?? isOverall) && amount.value >= 0 ? [{ name: 'set_budget', args }] : [];
  });
  return isOther || calls.some((found) => found.length === 0) ? { say: 'whichBudget' } : { calls: calls.flat() };
}

const OVERALL =
  /^(?:请|帮我|给我|把|我的?|[每本这]个?月|月度?|总|的|预算|[设定改调][置定整]?|[为成到在是]|一?[个下]|吧|\b(?:please|set|change|make|update|my|the|an?|overall|total|monthly|budget|to|at|of|is|for|per|this|month)\b|[ :。.])*$/;
