import type { Args } from '#contracts';
import type { Reading } from '#language';
import { currencyNamed } from '#ledger/words';
import type { Book } from '../book.js';
import type { Conversation } from '../conversation.js';
import { callTo, type Step } from '../step.js';
import { amountFilterOf, periodOf, scopeOf, subjectOf, typeFilterOf } from './filters.js';
import { NOT_AN_ORDER, type Order } from './orders.js';
import { refuseUnread } from './unread.js';

const IMPORT = /^(?:确认|那就?|直接|正式|go ahead and |now )?(?:导入|import\b)/;
const EXPORT = /导出|\bexport\b|(?:下载|\bdownload\b).{0,20}(?:账|csv|excel|xlsx|entries|ledger)/;
const PREVIEW = /预览|试|看看|\b(?:preview|dry[ -]?run|check)\b/;

/** The answers to what an import may ask, and the wish to merge. */
const OPTIONS: [words: RegExp, args: Args][] = [
  [/(?<!不要?|别)合并|(?<!(?:n't|not|without) )\bmerg/, { onMatch: 'merge' }],
  [/\bdmy\b|日在前|日月年|\bday first\b/, { dateOrder: 'dmy' }],
  [/\bmdy\b|月在前|月日年|\bmonth first\b/, { dateOrder: 'mdy' }],
  [/\bymd\b|年在前|年月日|\byear first\b/, { dateOrder: 'ymd' }],
  [/^(?:comma|逗号)$/, { decimalMark: 'comma' }],
  [/^(?:point|小?数?点)$/, { decimalMark: 'point' }],
  [/^spending$|正数.{0,3}支出|\bpositive.{0,20}(?:expense|spending)/, { positiveIs: 'spending' }],
  [/^income$|正数.{0,3}收入|\bpositive.{0,20}income/, { positiveIs: 'income' }],
];

/** An attached bill, or a follow-up to the last message's import: "导入吧" after a preview, "day first". */
export function readImport({ text }: Order, { current, history }: Conversation): Step | null {
  const options: Args = Object.assign({}, ...OPTIONS.filter(([words]) => words.test(text)).map(([, args]) => args));
  const currency = currencyNamed(text.replace(/^(?:是|币种是?|currency:? |in )/, ''));
  if (currency) options.currency = currency;
  const attached = (current.context?.files ?? []).flatMap(({ id, picture }): Args[] =>
    picture ? [] : [{ fileId: id }],
  );
  const tried = (history.at(-1)?.outcomes ?? []).filter(({ name }) => name === 'import_bill').map(({ args }) => args);
  const ordered = IMPORT.test(text);
  const answers = tried.length > 0 && Object.keys(options).length > 0;
  if (attached.length === 0 && !ordered && !answers) return null;

  const bills = attached.length > 0 ? attached : tried;
  if (bills.length === 0) return { say: 'attachFile' };
  const onlyLooks = PREVIEW.test(text) || NOT_AN_ORDER.test(text) || /多少|什么/.test(text);
  return {
    calls: bills.map(({ dryRun, ...args }) => ({
      name: 'import_bill',
      args: { ...args, ...options, ...((onlyLooks || (dryRun === true && !ordered)) && { dryRun: true }) },
    })),
  };
}

export function readExport(reading: Reading, chinese: boolean, book: Book): Step | null {
  const { text, times } = reading;
  if (!EXPORT.test(text) || NOT_AN_ORDER.test(text)) return null;
  if (times.length > 1 || times[0]?.readings.length === 0) return { say: 'whichPeriod' };
  const args = {
    ...periodOf(times[0]),
    ...subjectOf(reading, chinese),
    ...scopeOf(reading, book),
    ...typeFilterOf(reading),
    ...amountFilterOf(reading),
    format: /excel|xlsx|表格|spreadsheet/.test(text) ? 'xlsx' : 'csv',
  };
  return refuseUnread(reading, args, book) ?? callTo('export_items', args);
}
