import { createHash } from 'node:crypto';
import type { EditRuleArgs, ListRulesArgs, RuleList, RuleResult } from '#ledger/api';
import { MAX_TITLE_LENGTH } from '#ledger/bills';
import * as toolkit from '#toolkit';
import { type Call, Describe, inLanguage, IsBoolean, IsIn, IsOptional, type Proposal } from '#toolkit';
import { BookAccess, writable } from '../calls/book-access.js';
import * as fields from '../calls/fields.js';
import type { Book } from '../core/book/book.js';
import type { Effect } from '../core/book/part.js';
import { Batches, type Staged } from '../core/change/batches.js';
import { ChangeLog } from '../core/change/change-log.js';
import { Entries } from '../core/entry/entries.js';
import { visibleIn } from '../core/entry/entry.js';
import { type Payment, paymentOf } from '../matching/payment.js';
import { Reconciler, stageRevisions } from '../matching/reconciler.js';
import { matchPayments, regroup } from '../matching/regroup.js';
import { brief, entriesInWords, labelled, semicolons, sentences } from '../wording/phrases.js';
import { invalid, limitReached, notFound, nothingToChange } from '../wording/refusals.js';
import { applyRule, ruleFinder, ruleInWords, ruleKey, ruleView, type StoredRule } from './rule.js';
import { Rules } from './rules.js';

const { Preview, Stage, Tool, Tools } = toolkit;
const { BookArgument, IsName, IsPageNum, IsPageSize, IsText, pageOf, refuseOthers, required } = fields;

const RULES_NAMED = 10;
const MAX_CHANGED = 100_000;
const TIMEOUT_MS = 600_000;

export class ListRules extends BookArgument implements ListRulesArgs {
  @IsPageNum() pageNum?: number;
  @IsPageSize() pageSize?: number;
}

export class EditRule extends BookArgument implements EditRuleArgs {
  @Describe('apply runs one rule, or all, over earlier rows.')
  @IsIn(['add', 'remove', 'apply'])
  action!: EditRuleArgs['action'];

  @Describe("Words of the row's merchant or other party.")
  @IsOptional()
  @IsText(MAX_TITLE_LENGTH)
  counterparty?: string;

  @IsOptional() @IsName() category?: string;

  @Describe('Instead of category: such rows are transfers with this account.')
  @IsOptional()
  @IsName()
  account?: string;

  @Describe('With add: also changes earlier rows.')
  @IsOptional()
  @IsBoolean()
  applyToPast?: boolean;
}

/** Only a call that changes earlier rows stages anything. */
type StagedRules = Staged<{ rule?: StoredRule; changed: number }> | undefined;

const changesPast = ({ action, applyToPast }: EditRule): boolean =>
  action === 'apply' || (action === 'add' && Boolean(applyToPast));

@Tools()
export class RuleTools {
  constructor(
    private readonly access: BookAccess,
    private readonly rules: Rules,
    private readonly entries: Entries,
    private readonly reconciler: Reconciler,
    private readonly batches: Batches,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({ name: 'list_rules', description: 'Lists the rules (规则) by which imported rows are filed.', effect: 'read' })
  async list(args: ListRules, call: Call): Promise<RuleList> {
    const { locale } = call;
    const page = pageOf(args);
    return this.access.read(args, call, async (book) => {
      const all = (await this.rules.all(book)).sort((a, b) => a.counterparty.localeCompare(b.counterparty));
      const shown = all.slice((page.pageNum - 1) * page.pageSize, page.pageNum * page.pageSize);
      const named = shown.slice(0, RULES_NAMED).map((rule) => ruleInWords(rule, book));
      return {
        message: sentences(
          locale,
          inLanguage(locale, `有 ${all.length} 条规则`, `Rules: ${all.length}`),
          semicolons(locale, named),
        ),
        rules: shown.map((rule) => ruleView(rule, book)),
        total: all.length,
        ...page,
      };
    });
  }

  @Tool({
    name: 'edit_rule',
    description:
      "Adds, removes or applies a rule (规则): a counterparty's imported rows get a category, or are transfers.",
    effect: 'write',
    timeoutMs: TIMEOUT_MS,
  })
  async edit(args: EditRule, call: Call<StagedRules>): Promise<RuleResult> {
    const { locale, staged } = call;
    const { action } = args;
    return this.access.write(args, call, async (book) => {
      const { rule, changed } = staged?.report ?? { rule: await this.ruleOf(args, book), changed: 0 };
      const effects: Effect[] = action === 'add' ? await this.rules.writing(book, [rule!]) : [];
      if (action === 'remove') effects.push(await this.rules.setting(book, ruleKey(rule!.counterparty), null));
      const kind = action === 'apply' ? 'apply_rules' : (`${action}_rule` as const);
      const changeId = staged
        ? await this.batches.publish(staged.batch, book, call, { kind, label: rule?.counterparty ?? '', effects })
        : await this.changeLog.commit(book, call, { kind, effects });
      const [done, entries] = [DONE[action], entriesInWords(changed, locale)];
      return {
        message: sentences(
          locale,
          rule && labelled(locale, inLanguage(locale, ...done), ruleInWords(rule, book)),
          staged && inLanguage(locale, `已按规则修改 ${entries}`, `Changed ${entries} by the rules`),
        ),
        changeId,
        rule: rule && ruleView(rule, book),
        changed,
      };
    });
  }

  @Stage('edit_rule')
  async stage(args: EditRule, call: Call): Promise<StagedRules> {
    if (!changesPast(args)) return undefined;
    return this.access.open(args, call, (book) =>
      this.batches.stage(writable(book), call, async (batch) => {
        const { rule, payments } = await this.applied(args, book);
        const all = payments.length > 0 ? await this.reconciler.around(book, payments) : [];
        await stageRevisions(batch, await regroup(await matchPayments(all, book)));
        return { rule, changed: payments.length };
      }),
    );
  }

  @Preview('edit_rule')
  async describe(args: EditRule, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    if (!changesPast(args)) return null;
    return this.access.preview(args, call, async (book) => {
      const { rule, payments } = await this.applied(args, book);
      const versions = createHash('sha256');
      for (const line of payments.map(({ entry }) => `${entry!.entryId} ${entry!.changeId}\n`).sort())
        versions.update(line);
      const entries = entriesInWords(payments.length, locale);
      const heading = inLanguage(locale, `按规则修改 ${entries}`, `Change ${entries} by the rules`);
      return {
        message: rule ? labelled(locale, heading, ruleInWords(rule, book)) : heading,
        basis: versions.digest('hex'),
      };
    });
  }

  /** The earlier payments that the call's rule, or all rules, change. What was typed is left alone. */
  private async applied(args: EditRule, book: Book): Promise<{ rule?: StoredRule; payments: Payment[] }> {
    const { locale } = book;
    const rule = await this.ruleOf(args, book);
    const key = rule && ruleKey(rule.counterparty);
    // The other rules still take the rows for which they are the closer fit.
    const others = (await this.rules.all(book)).filter(({ counterparty }) => ruleKey(counterparty) !== key);
    const ruleOf = ruleFinder(rule ? [...others, rule] : others, book);
    const payments: Payment[] = [];
    const query = { ...visibleIn(book), 'evidence.0.row.kind': { $in: ['statement', 'wallet'] } };
    for await (const entry of this.entries.stream(query)) {
      const payment = paymentOf(entry);
      const lead = payment.evidence[0]!;
      const found = ruleOf(lead);
      const isLeftAlone = payment.evidence.length === 1 || (entry.type !== 'transfer' && Boolean(found?.category));
      if (!found || (rule && found !== rule) || !isLeftAlone || !applyRule(lead, found, book)) continue;
      if (payments.push({ ...payment, isChanged: true }) <= MAX_CHANGED) continue;
      throw limitReached(
        locale,
        `一次最多修改 ${MAX_CHANGED} 笔，请逐条应用规则。`,
        `At most ${MAX_CHANGED} entries change at once. Apply the rules one by one.`,
      );
    }
    if (payments.length > 0 || args.action === 'add') return { rule, payments };
    throw nothingToChange(locale, '没有需要按规则修改的记录。', 'The rules change no entry.');
  }

  /** The rule that a call adds or names. */
  private async ruleOf(args: EditRule, book: Book): Promise<StoredRule | undefined> {
    const { action, category, account } = args;
    const { locale } = book;
    if (action !== 'add') refuseOthers(args, ['counterparty'], action, locale);
    if (action === 'apply' && !args.counterparty) return undefined;
    const counterparty = required('counterparty', args.counterparty, locale);
    if (!ruleKey(counterparty))
      throw invalid(locale, 'counterparty 需要有文字或数字。', 'counterparty needs a letter or a digit.');
    if (action === 'add') {
      if (Boolean(category) === Boolean(account))
        throw invalid(locale, '规则需要 category 或 account 之一。', 'A rule needs either category or account.');
      return category
        ? { counterparty, category: book.categories.resolve(category) }
        : { counterparty, account: book.accounts.find(account!, 'account').key };
    }
    const rule = await this.rules.get(book, ruleKey(counterparty));
    if (rule) return rule;
    throw notFound(locale, `没有“${brief(counterparty)}”的规则。`, `There is no rule for "${brief(counterparty)}".`);
  }
}

const DONE: Record<EditRule['action'], [string, string]> = {
  add: ['已添加规则', 'Added the rule'],
  remove: ['已删除规则', 'Removed the rule'],
  apply: ['已应用规则', 'Applied the rule'],
};
