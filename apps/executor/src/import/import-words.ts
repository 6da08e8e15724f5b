import type { Wording } from '#ledger/bills';
import type { ImportReport } from '#ledger/api';
import { formatMoney } from '#ledger/money';
import { type Call, inLanguage } from '#toolkit';
import type { Sum } from '../core/entry/entries.js';
import { totalsInWords } from '../summary/summary-in-words.js';
import { brief, commas, dayInWords, labelled, listed, semicolons, sentences } from '../wording/phrases.js';
import type { CheckedAccount } from './closing-balances.js';
import type { Planned } from './import-report.js';
import type { Pair } from './plan/import-planner.js';

const PAIRS_NAMED = 5;
const MAX_DISAGREEMENTS = 5;

export function reportInWords(
  report: Omit<ImportReport, 'message'>,
  sums: Sum[],
  unmerged: number,
  call: Call,
): string {
  const { locale } = call;
  const say = (zh: string, en: string): string => inLanguage(locale, zh, en);
  const { dryRun, imported, duplicates, placed, skippedCount, doubtfulCount } = report;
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
    unmerged > 0 &&
      say(
        `有 ${unmerged} 笔可能与已有记录重复，选择合并可以只算一次`,
        `Possible duplicates of existing entries: ${unmerged}. Merge them to count each pair once`,
      ),
  );
  return [summary, ...report.warnings].join(say('', ' '));
}

/** What the import assumed or found amiss, beyond what the reader says. */
export function warningsOf({ bill, plan: { transfers, misread }, checked }: Planned, locale: string): Wording[] {
  const warnings = disagreementsIn(checked, locale);
  if (bill.remembered) {
    warnings.push({
      zh: '沿用了上次导入同样格式的账单时的回答；如不对，请重新指定。',
      en: 'Your answers about an earlier bill of this layout were used. If they do not fit this one, give others.',
    });
  }
  if (transfers.length > 0) {
    const titles = listed(
      locale,
      transfers.map(({ title }) => brief(title)),
      PAIRS_NAMED,
    );
    warnings.push({
      zh: `已有的 ${transfers.length} 笔（${titles}）是这份账单里转账的另一端，改按转账计。`,
      en: `Existing entries that are the other side of a transfer in this bill, and so count as transfers: ${titles}.`,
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
export function proposalInWords({ plan: { additions, matches }, checked }: Planned, call: Call): string | undefined {
  const { locale } = call;
  const say = (zh: string, en: string): string => inLanguage(locale, zh, en);
  const pair = ({ row, entry }: Pair): string =>
    commas(locale, [
      `${brief(row.title)} = ${brief(entry.title)}`,
      formatMoney(row.amountMinor, row.currency, locale),
      dayInWords(entry.date, call),
    ]);
  const named = (heading: string, pairs: Pair[]): string =>
    labelled(
      locale,
      heading,
      semicolons(locale, [...pairs.slice(0, PAIRS_NAMED).map(pair), pairs.length > PAIRS_NAMED && '…']),
    );
  const [count, merged] = [additions.length, matches.filter(({ isMerged }) => isMerged)];
  // A waiting approval holds a hash of these very words.
  if (merged.length > 0) {
    return named(
      say(
        `导入 ${count} 笔，并把 ${merged.length} 笔与已有记录合并`,
        `Import ${count} new, and merge ${merged.length} with existing entries`,
      ),
      merged,
    );
  }
  const kept = matches.filter(({ imported }) => !imported);
  if (kept.length > 0) {
    return named(
      say(
        `导入 ${count} 笔，其中 ${kept.length} 笔可能与已有记录重复，两边都保留`,
        `Import ${count} new, keeping both of ${kept.length} possible duplicates`,
      ),
      kept,
    );
  }
  const [amiss] = disagreementsIn(
    checked.filter(({ check }) => check.against === 'balance'),
    locale,
  );
  return amiss && count > 0 ? say(`导入 ${count} 笔。${amiss.zh}`, `Import ${count} new. ${amiss.en}`) : undefined;
}
