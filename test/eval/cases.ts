import { DateTime } from 'luxon';
import type { Entry } from '../cases/rows.js';

/** A labelled sentence, as test/cases/README.md describes it. */
interface Row {
  text: string;
  now: string;
  zone: string;
  /** The user has these before the sentence is sent. */
  accounts?: { name: string; kind: string }[];
  expect: { creates?: Entry[]; read?: string; start?: string | null; end?: string | null };
}

/** Entries are checked as they were stored, so that defaults count. Accounts count only where the label names them. */
const creation = (entry: Entry) => ({
  tool: 'create_item',
  result: { item: { currency: 'CNY', ...entry, amount: Number(entry.amount) } },
});

/** A summary says which days it covers. A list is given them as a range, or as a month. */
function readings({ read: tool, start: startDate = null, end: endDate = null }: Row['expect']): object[] {
  if (tool === 'get_summary') return [{ tool, result: { startDate, endDate } }];
  const first = DateTime.fromISO(startDate ?? '');
  const isMonth = first.day === 1 && first.endOf('month').toISODate() === endDate;
  const range = { tool, args: { month: null, startDate, endDate } };
  return isMonth ? [range, { tool, args: { month: first.toFormat('yyyy-MM') } }] : [range];
}

function caseOf({ text, now, zone, accounts = [], expect }: Row): object {
  const creations = (expect.creates ?? []).map(creation);
  return {
    message: text,
    sentAt: now,
    profile: { timeZone: zone, locale: /\p{sc=Han}/u.test(text) ? 'zh-CN' : 'en-US', currency: 'CNY' },
    setup: accounts.map((account) => ({ tool: 'edit_account', args: { action: 'add', ...account } })),
    // The labels give entries only, and an entry may need a new account, as one from a bank's message does.
    ignore: ['edit_account'],
    expectOneOf: expect.read ? readings(expect).map((read) => [...creations, read]) : [creations],
  };
}

/** Turns labelled sentences into a file for `tallyline eval`, line for line. */
export function casesOf(sentences: string, file: string): string {
  const lines = sentences.split('\n').map((line, index) => {
    if (!line.trim()) return '';
    try {
      const row = JSON.parse(line.trim());
      const missing = ['text', 'now', 'zone', 'expect'].find((field) => !row[field]);
      if (missing) throw new Error(`"${missing}" is missing`);
      return JSON.stringify(caseOf(row));
    } catch (error) {
      throw new Error(`${file}:${index + 1}: ${(error as Error).message}`, { cause: error });
    }
  });
  return lines.join('\n');
}
