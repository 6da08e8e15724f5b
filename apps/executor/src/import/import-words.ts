import type { Wording } from '#ledger/bills';
import type { ImportReport } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import type { Sum } from '../core/entry/entries.js';
import { totalsInWords } from '../summary/summary-in-words.js';
import { brief, commas, dayInWords, labelled, listed, semicolons, sentences } from '../wording/phrases.js';
import type { CheckedAccount } from './closing-balances.js';
import type { Planned } from './import-report.js';
import type { RowPair } from './plan/chosen-pairs.js';

const PAIRS_NAMED = 5;
const MAX_DISAGREEMENTS = 5;

export function reportInWords(report: Omit<ImportReport, 'message'>, sums: Sum[], call: Call): string {
  const { locale } = call;
  const say = (zh: string, en: string): string => inLanguage(locale, zh, en);
  const { dryRun, imported, duplicates, merged, placed, skippedCount, doubtfulCount, reviewCount } = report;
  const [[first], [doubtful]] = [report.skipped, report.doubtful];
  const added = dryRun ? say('将导入 ', 'Would import ') : say('已导入 ', 'Imported ');
  const reason = first?.reason.replace(/[.。]$/, '');
  const accounts = listed(
    locale,
    report.accounts.filter(({ isNew }) => isNew).map(({ name }) => name),
  );
  const summary = sentences(
    locale,
    dryRun && say('这是预览，账本没有改动', 'This is a dry run, and nothing was changed'),
    imported > 0 ? added + totalsInWords(sums, call) : say('没有新的记录', 'There is nothing new to import'),
    duplicates > 0 && say(`已在账本中：${duplicates} 笔`, `Already in the ledger: ${duplicates}`),
    merged > 0 &&
      say(`其中 ${merged} 笔与别处的记录合为一笔`, `Of those, joined with what another source shows: ${merged}`),
    placed > 0 && say(`其中 ${placed} 笔记到账户上`, `Of those, put on their account: ${placed}`),
    accounts && say(`新账户：${accounts}`, `New accounts: ${accounts}`),
    first &&
      say(
        `跳过 ${skippedCount} 行（第 ${first.row} 行：${reason}）`,
        `Skipped: ${skippedCount} (row ${first.row}: ${reason})`,
      ),
    doubtful &&
      say(
        `有 ${doubtfulCount} 笔的类型是推测的（第 ${doubtful.row} 行：${doubtful.reason}）`,
        `Rows whose type is a guess: ${doubtfulCount} (row ${doubtful.row}: ${doubtful.reason})`,
      ),
    reviewCount > 0 &&
      say(`有 ${reviewCount} 处待核对，可以之后再答`, `Questions to review, now or later: ${reviewCount}`),
  );
  return [summary, ...report.warnings].join(say('', ' '));
}

/** What the import assumed or found amiss, beyond what the reader says. */
export function warningsOf(
  { bill, plan: { withdrawn, misread }, checked, compared }: Planned,
  locale: string,
): Wording[] {
  const warnings = disagreementsIn(checked, locale);
  if (bill.remembered) {
    warnings.push({
      zh: '沿用了上次导入同样格式的账单时的回答；如不对，请重新指定。',
      en: 'Your answers about an earlier bill of this layout were used. If they do not fit this one, give others.',
    });
  }
  for (const { target, differenceMinor } of compared.filter((one) => one.differenceMinor).slice(0, MAX_DISAGREEMENTS)) {
    const by = formatMoney(Math.abs(differenceMinor), target.currency, locale);
    warnings.push({
      zh: `账单这段时间，账本里“${target.name}”的变动与账单相差 ${by}；可能有记录重复、记错账户、被改动或还没入账。`,
      en: `Over the bill's days, the book moves "${target.name}" by ${by} ${differenceMinor > 0 ? 'more in' : 'more out'} than the bill does. An entry may be doubled, edited, on the wrong account or not booked yet.`,
    });
  }
  if (withdrawn > 0) {
    warnings.push({
      zh: `银行撤回了以前的 ${withdrawn} 行，已去掉。`,
      en: `Earlier rows that the bank has taken back, and that are removed: ${withdrawn}.`,
    });
  }
  if (misread > 0) {
    warnings.push({
      zh: `以前导入的 ${misread} 笔，类型或日期与这次读到的不同；指定账户再导入一次即可更正。`,
      en: `Earlier entries whose type or day is now read differently: ${misread}. Import the bill with an account to correct them.`,
    });
  }
  return warnings;
}

function disagreementsIn(checked: CheckedAccount[], locale: string): Wording[] {
  const failed = checked.filter(({ check }) => check.differenceMinor !== 0 || check.row !== undefined);
  const told = failed.slice(0, MAX_DISAGREEMENTS).map(({ check, target }): Wording => {
    const { against, differenceMinor, currency, row } = check;
    const [zhName, enName] = target && checked.length > 1 ? [`${target.name}：`, `${target.name}: `] : ['', ''];
    const by = formatMoney(Math.abs(differenceMinor), currency, locale);
    const [zh, en] = against === 'balance' ? ['余额', 'balance'] : ['合计', 'totals'];
    return {
      zh: `${zhName}各行与账单自己的${zh}对不上${differenceMinor ? `，相差 ${by}` : ''}${row ? `（从第 ${row} 行起）` : ''}；可能缺行或读错了。`,
      en: `${enName}The rows disagree with the bill's own ${en}${differenceMinor ? ` by ${by}` : ''}${row ? `, first at row ${row}` : ''}. A row may be missing or misread.`,
    };
  });
  const more = failed.length - told.length;
  return more > 0 ? [...told, { zh: `另有 ${more} 处对不上。`, en: `More checks that fail: ${more}.` }] : told;
}

/** What a user approves before a model imports, or nothing where no approval is needed. */
export function proposalInWords({ bill, plan, checked }: Planned, call: Call): string | undefined {
  const { locale } = call;
  const say = (zh: string, en: string): string => inLanguage(locale, zh, en);
  const pair = ({ row, sides: [, { evidence }] }: RowPair): string =>
    commas(locale, [
      `${brief(row.title)} = ${brief(evidence.text)}`,
      formatMoney(row.amountMinor, row.currency, locale),
      dayInWords(evidence.facts.date, call),
    ]);
  const named = (zh: string, en: string, pairs: RowPair[]): string =>
    labelled(
      locale,
      say(zh, en),
      semicolons(locale, [...pairs.slice(0, PAIRS_NAMED).map(pair), pairs.length > PAIRS_NAMED && '…']),
    );
  const count = plan.additions.length;
  if (bill.unproven) return say(`导入 ${count} 笔。${bill.unproven.zh}`, `Import ${count} new. ${bill.unproven.en}`);
  if (plan.movedFrom.length > 0) {
    return say(
      `把这份账单以前导入的 ${plan.placed} 笔移到另一个账户`,
      `Move this bill's ${plan.placed} earlier rows to another account`,
    );
  }
  // What the matcher decides by itself stays open as a review, so only the call's own choices need approval.
  const merged = plan.pairs.filter(({ isChosen, isJoined }) => isChosen && isJoined);
  if (merged.length > 0) {
    return named(
      `导入 ${count} 笔，并把 ${merged.length} 笔与已有记录合并`,
      `Import ${count} new, and merge ${merged.length} with existing entries`,
      merged,
    );
  }
  const kept = plan.pairs.filter(({ isChosen, doubt }) => isChosen ?? doubt === 'kept');
  if (kept.length > 0 && count > 0) {
    return named(
      `导入 ${count} 笔，其中 ${kept.length} 笔可能与已有记录重复，两边都保留`,
      `Import ${count} new, keeping both of ${kept.length} possible duplicates`,
      kept,
    );
  }
  const [amiss] = disagreementsIn(
    checked.filter(({ check }) => check.against === 'balance'),
    locale,
  );
  return amiss && count > 0 ? say(`导入 ${count} 笔。${amiss.zh}`, `Import ${count} new. ${amiss.en}`) : undefined;
}
