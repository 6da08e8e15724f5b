import type { ImportReport } from '#ledger/api';
import type { Bill } from '#ledger/bills';
import { digest } from '#platform';
import { type Call, inLanguage, Preview, type Proposal, Stage, Tool, ToolError, Tools } from '#toolkit';
import type { StatedBalance } from '../balances/account-balance.js';
import { presentOn } from '../balances/book-day.js';
import { StatedBalances } from '../balances/stated-balances.js';
import { BookAccess, writable } from '../calls/book-access.js';
import type { Book } from '../core/book/book.js';
import { Books } from '../core/book/books.js';
import type { Effect } from '../core/book/part.js';
import type { Batch } from '../core/change/batch.js';
import { Batches, type Publication } from '../core/change/batches.js';
import { ChangeLog } from '../core/change/change-log.js';
import { Movements } from '../core/entry/movements.js';
import { stageRevisions } from '../matching/reconciler.js';
import { serverDay } from '../wording/period.js';
import { compareWithBook } from './book-checks.js';
import { checkedAccounts, exportedBalances, isSameAs, statedBalancesOf } from './closing-balances.js';
import { ImportBill } from './import-arguments.js';
import { checkRows, choicesOf, memosOf } from './import-choices.js';
import { type Planned, reportOf } from './import-report.js';
import { proposalInWords } from './import-words.js';
import { loadBill } from './load-bill.js';
import { type Memo, Remembered } from './remembered.js';
import { ImportPlanner } from './plan/import-planner.js';

const TIMEOUT_MS = 600_000;

/** A bill that is read and planned, on the book as it was then. */
interface Reading extends Planned {
  book: Book;
  fileName: string;
  memos: Memo[];
  missed: Publication['missed'];
}

interface StagedChange extends Pick<Reading, 'fileName' | 'memos' | 'missed'> {
  batch: Batch;
  closing: StatedBalance[];
  exported: StatedBalance[];
  movedFrom: string[];
  lastDay?: string;
}

interface StagedImport {
  report: ImportReport;
  proposal: Proposal | null;
  /** A dry run has none. */
  change?: StagedChange;
}

@Tools()
export class ImportTools {
  /** A model's call is checked against its approval just before it is staged, and one reading serves both. */
  private readonly readings = new WeakMap<Call, Reading>();

  constructor(
    private readonly access: BookAccess,
    private readonly books: Books,
    private readonly batches: Batches,
    private readonly changeLog: ChangeLog,
    private readonly movements: Movements,
    private readonly planner: ImportPlanner,
    private readonly statedBalances: StatedBalances,
    private readonly remembered: Remembered,
  ) {}

  @Tool({
    name: 'import_bill',
    description:
      "Imports an attached bill or another app's export (导入账单), adding nothing twice. Give only fileId, unless the user or a result asks for more.",
    effect: 'write',
    timeoutMs: TIMEOUT_MS,
    secrets: ['password'],
  })
  async publish(args: ImportBill, call: Call<StagedImport>): Promise<ImportReport> {
    const { report, change } = call.staged;
    return this.access.write(args, call, async (book) => {
      if (!change) return report;
      const { batch, fileName: label, memos, missed, lastDay } = change;
      const effects = [
        ...(await this.remembered.noting(book, memos)),
        ...(await this.balanceEffects(change, book, call)),
      ];
      const changeId = await this.batches.publish(batch, book, call, { kind: 'import', label, effects, missed });
      if (lastDay) await this.books.noteRows(book, lastDay);
      return { ...report, changeId };
    });
  }

  @Stage('import_bill')
  async stage(args: ImportBill, call: Call): Promise<StagedImport> {
    const earlier = this.readings.get(call);
    this.readings.delete(call);
    if (earlier) return this.stageReading(earlier, args, call);
    return this.access.open(args, call, (book) =>
      this.read(args, writable(book), call, (reading) => this.stageReading(reading, args, call)),
    );
  }

  /** A model needs approval to overrule the matcher, to move a bill, and for one that its own figures do not prove. */
  @Preview('import_bill')
  async describe(args: ImportBill, call: Call<StagedImport | undefined>): Promise<Proposal | null> {
    if (args.dryRun) return null;
    return this.access.preview(args, call, (book) => {
      if (call.staged) return call.staged.proposal;
      return this.read(args, book, call, async (reading) => {
        this.readings.set(call, reading);
        return proposalOf(reading, call);
      });
    });
  }

  /** The bill is held only while `use` runs, unless that keeps it. */
  private async read<T>(args: ImportBill, book: Book, call: Call, use: (reading: Reading) => Promise<T>): Promise<T> {
    const earlier = await this.remembered.all(book);
    const choices = choicesOf(args, earlier, book, call);
    return loadBill(args, { account: choices.accounts.own, memos: earlier }, call, async (bill, fileName) => {
      checkRows(choices, bill, call.locale);
      if (!args.dryRun && !args.acceptUnproven) requireProof(bill, call.locale);
      const since = (await this.changeLog.latest(book, {}))?.stamp;
      const plan = await this.planner.plan(bill, book, choices);
      const { vicinity } = plan;
      return use({
        ...{ bill, plan, book, fileName },
        checked: checkedAccounts(bill, plan, serverDay(call)),
        compared: await compareWithBook(plan, book, this.movements),
        memos: memosOf(args, bill, choices),
        missed: { since, isNear: vicinity.has.bind(vicinity) },
      });
    });
  }

  private async stageReading(reading: Reading, { dryRun = false }: ImportBill, call: Call): Promise<StagedImport> {
    const { bill, plan, book, checked, fileName, memos, missed } = reading;
    const exported = exportedBalances(bill, plan, book);
    const report = reportOf(reading, dryRun, book, call);
    if (dryRun) return { report, proposal: null };
    const message = inLanguage(call.locale, '正在导入', 'Importing');
    const { batch } = await this.batches.stage(book, call, (unseen) =>
      stageRevisions(unseen, plan.revisions, (done, total) => call.progress({ done, total, message })),
    );
    const { movedFrom, vicinity } = plan;
    const balances = { closing: statedBalancesOf(checked, plan), exported };
    const change = { batch, fileName, memos, missed, ...balances, movedFrom, lastDay: vicinity.lastDay };
    return { report, proposal: proposalOf(reading, call), change };
  }

  private async balanceEffects(
    { closing, exported, movedFrom }: StagedChange,
    book: Book,
    call: Call,
  ): Promise<Effect[]> {
    if (closing.length + exported.length === 0) return [];
    const stated = await this.statedBalances.all(book);
    const effects: Effect[] = [];
    // Stating today's balance again would put it after what has been typed since.
    for (const balance of closing.filter((one) => !stated.some(isSameAs(one, book)))) {
      effects.push(await this.statedBalances.stating(book, balance, presentOn(balance.date, book, call)));
    }
    const days = new Set(stated.map(({ account, date }) => `${book.accounts.current(account)} ${date}`));
    for (const balance of exported.filter(({ account, date }) => !days.has(`${account} ${date}`))) {
      effects.push(await this.statedBalances.stating(book, balance));
    }
    // A bill that moves takes its closing balance along.
    for (const balance of movedFrom.flatMap((account) => closing.map((one) => ({ ...one, account })))) {
      for (const { key, value } of await this.statedBalances.rowsOf(
        book,
        balance.account,
        balance.date,
        balance.date,
      )) {
        if (isSameAs(balance, book)(value)) effects.push(await this.statedBalances.setting(book, key, null));
      }
    }
    return effects;
  }
}

function proposalOf(planned: Planned, call: Call): Proposal | null {
  const message = proposalInWords(planned, call);
  if (!message) return null;
  const { pairs, rowOf } = planned.plan;
  // A new row's evidence gets a new id with each reading.
  const sides = pairs.map(({ sides }) =>
    sides.map(({ evidence }) => rowOf.get(evidence)?.row ?? [evidence.id, evidence.facts]),
  );
  return { message, basis: digest(sides.map((pair) => JSON.stringify(pair)).sort()) };
}

function requireProof({ unproven }: Bill, locale: string): void {
  if (!unproven) return;
  const message = inLanguage(
    locale,
    `${unproven.zh}请先预览（dryRun）核对各行，再用 acceptUnproven 导入。`,
    `${unproven.en} Check its rows in a dry run, and then import it with acceptUnproven.`,
  );
  throw new ToolError('ambiguous_bill', message, { argument: 'acceptUnproven' });
}
