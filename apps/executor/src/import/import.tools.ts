import type { Bill } from '#ledger/bills';
import type { ImportReport } from '#ledger/api';
import { digest } from '#platform';
import { type Call, Preview, type Proposal, Stage, Tool, Tools } from '#toolkit';
import type { StatedBalance } from '../accounts/account-balance.js';
import { presentOn } from '../accounts/book-day.js';
import { StatedBalances } from '../accounts/stated-balances.js';
import { BookAccess, writable } from '../calls/book-access.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import type { Batch } from '../core/change/batch.js';
import { Batches } from '../core/change/batches.js';
import { serverDay } from '../wording/period.js';
import { checkedAccounts, isSameAs, statedBalancesOf } from './closing-balances.js';
import { ImportBill } from './import-arguments.js';
import { checkRows, choicesOf, memosOf } from './import-choices.js';
import { type Planned, reportOf } from './import-report.js';
import { proposalInWords } from './import-words.js';
import { loadBill } from './load-bill.js';
import { type ImportChoices, ImportPlanner } from './plan/import-planner.js';
import { type Memo, Remembered } from './remembered.js';
import { stagePlan } from './stage-plan.js';

const TIMEOUT_MS = 600_000;

interface StagedImport {
  report: ImportReport;
  /** A dry run has none. */
  change?: { batch: Batch; fileName: string; statedBalances: StatedBalance[]; memos: Memo[] };
}

@Tools()
export class ImportTools {
  constructor(
    private readonly access: BookAccess,
    private readonly batches: Batches,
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
      const effects: Effect[] = await this.remembered.noting(book, change.memos);
      const stated = change.statedBalances.length > 0 ? await this.statedBalances.all(book) : [];
      // Stating today's balance again would put it after what has been typed since.
      for (const statedBalance of change.statedBalances.filter((one) => !stated.some(isSameAs(one, book)))) {
        effects.push(await this.statedBalances.stating(book, statedBalance, presentOn(statedBalance.date, book, call)));
      }
      const changeId = await this.batches.publish(change.batch, book, call, {
        kind: 'import',
        label: change.fileName,
        effects,
      });
      return { ...report, changeId };
    });
  }

  @Stage('import_bill')
  async stage(args: ImportBill, call: Call): Promise<StagedImport> {
    return this.access.open(args, call, (book) =>
      this.withBill(args, writable(book), call, async (bill, choices, fileName) => {
        if (args.dryRun) return { report: reportOf(await this.plan(bill, book, choices, call), true, book, call) };
        const { batch, report: staged } = await this.batches.stage(book, call, async (unseen) => {
          const planned = await this.plan(bill, book, choices, call);
          await stagePlan(unseen, planned.plan, call);
          return {
            report: reportOf(planned, false, book, call),
            statedBalances: statedBalancesOf(planned.checked, planned.plan),
          };
        });
        const { report, statedBalances } = staged;
        return { report, change: { batch, fileName, statedBalances, memos: memosOf(args, bill, choices) } };
      }),
    );
  }

  /** A model needs approval to merge, to keep possible duplicates, and for a bill that disagrees with its balance. */
  @Preview('import_bill')
  async describe(args: ImportBill, call: Call): Promise<Proposal | null> {
    if (args.dryRun) return null;
    return this.access.preview(args, call, (book) =>
      this.withBill(args, book, call, async (bill, choices) => {
        const planned = await this.plan(bill, book, choices, call);
        const message = proposalInWords(planned, call);
        const pairs = planned.plan.matches.map(({ row, entry }) => `${row.row} ${entry.entryId} ${entry.changeId}`);
        return message ? { message, basis: digest(pairs) } : null;
      }),
    );
  }

  private async withBill<T>(
    args: ImportBill,
    book: Book,
    call: Call,
    use: (bill: Bill, choices: ImportChoices, fileName: string) => Promise<T>,
  ): Promise<T> {
    const memos = await this.remembered.all(book);
    const choices = choicesOf(args, memos, book, call);
    return loadBill(args, { account: choices.accounts.own, memos }, call, (bill, name) => use(bill, choices, name));
  }

  private async plan(bill: Bill, book: Book, choices: ImportChoices, call: Call): Promise<Planned> {
    const plan = await this.planner.plan(bill, book, choices);
    checkRows(choices, bill, call.locale);
    return { bill, plan, checked: checkedAccounts(bill, plan, serverDay(call)) };
  }
}
