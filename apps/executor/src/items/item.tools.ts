import type { ItemFields, ItemResult } from '#ledger/api';
import { type Call, inLanguage, Preview, type Proposal, Tool, Tools, Types } from '#toolkit';
import { EntryPlacing } from '../accounts/entry-placing.js';
import { budgetView, statusesInWords } from '../budgets/budget-status.js';
import { Budgets } from '../budgets/budgets.js';
import { BookAccess } from '../calls/book-access.js';
import { categoryFor } from '../calls/category-by-title.js';
import { changedContent, newContent } from '../calls/content-of.js';
import { noneGiven } from '../calls/fields.js';
import { entryInWords, itemOf, sideInWords, sideView } from '../calls/item-view.js';
import { ItemId, visibleEntry } from '../calls/visible-entry.js';
import type { Book } from '../core/book/book.js';
import { Books } from '../core/book/books.js';
import { defined } from '../core/book/part.js';
import { ChangeLog } from '../core/change/change-log.js';
import { editing, recording } from '../core/change/entry-effects.js';
import { Entries } from '../core/entry/entries.js';
import { type EntryContent, type EntryFacts, replacing, type StoredEntry } from '../core/entry/entry.js';
import type { Evidence } from '../core/entry/evidence.js';
import { type Line, mainCategory } from '../core/entry/lines.js';
import { correct, separate } from '../matching/corrections.js';
import { type Content, movesAlike, type Payment, paymentOf, typedEvidence } from '../matching/payment.js';
import { ledBy, Reconciler, type Settled, settleAll } from '../matching/reconciler.js';
import { Attachments } from '../receipts/attachments.js';
import { ruleLike, ruleView } from '../rules/rule.js';
import { labelled, semicolons, sentences } from '../wording/phrases.js';
import { invalid, nothingToChange } from '../wording/refusals.js';
import { CreateItem, UpdateItem } from './item-arguments.js';
import { smsEvidence } from './sms.js';
import { SmsBalances } from './sms-balances.js';

/** An entry after a change, and what there is to say of the rows that it met. */
interface Outcome {
  entry: Content & Pick<StoredEntry, 'entryId' | 'author'>;
  changeId: Types.ObjectId;
  notes?: (string | undefined)[];
  reviewId?: string;
}

@Tools()
export class ItemTools {
  constructor(
    private readonly access: BookAccess,
    private readonly books: Books,
    private readonly entries: Entries,
    private readonly reconciler: Reconciler,
    private readonly changeLog: ChangeLog,
    private readonly budgets: Budgets,
    private readonly attachments: Attachments,
    private readonly placing: EntryPlacing,
    private readonly smsBalances: SmsBalances,
  ) {}

  @Tool({
    name: 'create_item',
    description: 'Records one expense, income, refund or transfer (记一笔). Call it once for each amount.',
    effect: 'write',
    repeatable: true,
    adds: true,
  })
  async create(args: CreateItem, call: Call): Promise<ItemResult> {
    return this.access.write(args, call, async (book) => {
      const content = newContent({ ...args, category: categoryFor(args, book, call) }, book, call.currency);
      const attachment = args.receipt ? await this.attachments.keep(args.receipt, book, call) : undefined;
      const id = new Types.ObjectId();
      const facts = { ...content, date: args.date ?? call.today, attachment };
      const entryId = id.toHexString();
      const evidence = args.sms ? smsEvidence(entryId, facts, args.sms) : typedEvidence(entryId, facts, book.me);
      const payments = await this.reconciler.around(book, [{ entryId, evidence: [evidence] }]);
      const earlier = args.sms && payments.find(({ entry }) => entry?.origins?.includes(evidence.origins![0]!))?.entry;
      if (earlier) {
        const done = inLanguage(call.locale, '这条短信已经记过了', 'That message was recorded before');
        return {
          ...(await this.report(done, { entry: earlier, changeId: earlier.changeId! }, book, call)),
          isRepeat: true,
        };
      }

      const isAlone = payments.length === 1 && !args.sms;
      const settled = isAlone ? undefined : await settleAll(book, payments, id);
      const outcome = settled
        ? outcomeOf(evidence, settled, id, book, call)
        : { entry: { ...facts, entryId: id, author: book.me }, changeId: id };
      const bySms = args.sms ? await this.smsBalances.place(args.sms, facts, book, call) : undefined;
      // An entry that has joined another moves no balance.
      const { typedAt, note } =
        bySms ?? ((outcome.entry.evidence?.length ?? 1) > 1 ? {} : await this.placing.place(facts, book, call));
      const effects = ledBy(outcome.entry.entryId.toHexString(), settled?.effects ?? [recording(facts, id)]);
      if (effects[0]!.born) effects[0]!.born = { typedAt };
      await this.changeLog.commit(book, call, {
        _id: id,
        kind: 'create',
        effects: bySms?.effect ? [...effects, bySms.effect] : effects,
      });
      if (args.sms) await this.books.noteRows(book, facts.date);
      const result = await this.report(
        inLanguage(call.locale, '已记下', 'Recorded'),
        { ...outcome, notes: [note, ...(outcome.notes ?? [])] },
        book,
        call,
      );
      return { ...result, ...(note && { balanceNote: note }) };
    });
  }

  @Tool({
    name: 'update_item',
    description: 'Corrects one entry (修改). Give its id and only the fields that change.',
    effect: 'write',
    destructive: true,
  })
  async update(args: UpdateItem, call: Call): Promise<ItemResult> {
    const { locale } = call;
    const { id, book: bookName, ...fields } = args;
    return this.access.write({ book: bookName }, call, async (book) => {
      const old = await visibleEntry(id, book, this.entries);
      if (noneGiven(fields)) {
        throw invalid(
          locale,
          '请给出要修改的字段，如 amount 或 category。',
          'Give a field to change, such as amount or category.',
        );
      }
      const content = changedContent(old, fields, book);
      const kept = fields.clear?.includes('receipt') ? undefined : old.attachment;
      const attachment = fields.receipt ? await this.attachments.keep(fields.receipt, book, call) : kept;
      const facts = {
        ...content,
        lines: withKeptMarks(content, old, fields),
        date: fields.date ?? old.date,
        attachment,
      };
      const outcome = await this.edit(old, facts, Boolean(fields.separate), book, call);
      const result = await this.report(inLanguage(locale, '已改为', 'Changed to'), outcome, book, call);
      const [lead] = paymentOf(old).evidence;
      const isReread =
        facts.type !== old.type || Boolean(fields.toAccount) || mainCategory(facts.lines) !== mainCategory(old.lines);
      const rule =
        isReread && ['statement', 'wallet'].includes(lead!.row?.kind ?? '') ? ruleLike(lead!, facts) : undefined;
      return { ...result, previous: itemOf(old, book), ...(rule && { offeredRule: ruleView(rule, book) }) };
    });
  }

  @Preview('delete_item')
  async describeDeletion(args: ItemId, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    return this.access.preview(args, call, async (book) => {
      const entry = await visibleEntry(args.id, book, this.entries);
      const message = labelled(locale, inLanguage(locale, '删除', 'Delete'), entryInWords(entry, book, call));
      return { message, basis: entry.changeId!.toHexString() };
    });
  }

  @Tool({ name: 'delete_item', description: 'Deletes one entry (删除), by its id.', effect: 'write' })
  async delete(args: ItemId, call: Call): Promise<ItemResult> {
    return this.access.write(args, call, async (book) => {
      const old = await visibleEntry(args.id, book, this.entries);
      const changeId = new Types.ObjectId();
      // Its neighbours' questions about it are over, and they may have others now.
      const { effects } = await this.reconciler.settle(book, [{ ...paymentOf(old), isGone: true }], changeId);
      await this.changeLog.commit(book, call, {
        _id: changeId,
        kind: 'delete',
        effects: [editing(old, changeId, { deleted: true }), ...effects],
      });
      const message = labelled(
        call.locale,
        inLanguage(call.locale, '已删除', 'Deleted'),
        entryInWords(old, book, call),
      );
      return { message: sentences(call.locale, message), changeId: changeId.toHexString(), item: itemOf(old, book) };
    });
  }

  /** An edit of words or categories touches only the entry. Any other is matched anew. */
  private async edit(old: StoredEntry, facts: EntryFacts, isParted: boolean, book: Book, call: Call): Promise<Outcome> {
    const changeId = new Types.ObjectId();
    const movesMoney = !movesAlike(old, facts) || facts.date !== old.date;
    if (!movesMoney && !isParted) {
      await this.changeLog.commit(book, call, {
        _id: changeId,
        kind: 'update',
        effects: [editing(old, changeId, facts)],
      });
      return { entry: { ...old, ...facts }, changeId };
    }
    const payment: Payment = { ...paymentOf(movesMoney ? old : { ...old, ...facts }), entry: old };
    if (isParted && payment.evidence.length === 1) {
      throw nothingToChange(
        book.locale,
        '这笔记录只有一个来源，没有可以分开的。',
        'That entry has one source, so there is nothing to part.',
      );
    }
    if (movesMoney) correct(payment, facts);
    if (isParted) separate(payment);
    const settled = await this.reconciler.settle(book, [payment], changeId);
    const outcome = outcomeOf(payment.evidence[0]!, settled, changeId, book, call, payment.evidence);
    await this.changeLog.commit(book, call, {
      _id: changeId,
      kind: 'update',
      effects: ledBy(outcome.entry.entryId.toHexString(), settled.effects),
    });
    return outcome;
  }

  private async report(
    done: string,
    { entry, changeId, notes = [], reviewId }: Outcome,
    book: Book,
    call: Call,
  ): Promise<ItemResult> {
    const { categories, locale } = book;
    const warnings = await this.budgets.warnings(entry, book);
    return {
      message: sentences(
        locale,
        labelled(locale, done, entryInWords(entry, book, call)),
        categories.hasNew && inLanguage(locale, '这是新建的分类', 'That is a new category'),
        ...notes,
        statusesInWords(warnings, categories, locale),
      ),
      changeId: changeId.toHexString(),
      item: itemOf(entry, book),
      ...(warnings.length > 0 && { budgets: warnings.map((status) => budgetView(status, categories)) }),
      ...(reviewId && { reviewId }),
    };
  }
}

/** A line that stays on its account keeps its booking day, and is no more the user's own word than it was. */
function withKeptMarks({ lines }: EntryContent, old: StoredEntry, fields: ItemFields): Line[] {
  const isNamed = (at: number): boolean => Boolean(at === 0 ? fields.account : fields.toAccount);
  return lines.map((line, at) => {
    const { account, date, isAssumed } = old.lines[at] ?? {};
    return account && account === line.account
      ? defined({ ...line, date, isAssumed: isNamed(at) ? undefined : isAssumed })
      : line;
  });
}

/** Tells which rows some evidence has joined, has left since `before`, or may be. */
function outcomeOf(
  evidence: Evidence,
  { revisions }: Settled,
  changeId: Types.ObjectId,
  book: Book,
  call: Call,
  before = [evidence],
): Outcome {
  const { locale } = call;
  const own = revisions.find((revision) => revision.evidence.includes(evidence))!;
  const review = revisions
    .flatMap(({ content }) => content?.reviews ?? [])
    .find(({ doubt, sides }) => doubt && sides.includes(evidence.id));
  const asked = revisions.flatMap((revision) =>
    revision.evidence.filter((one) => one !== evidence && review?.sides.includes(one.id)),
  );
  const note = (sides: Evidence[], zh: string, en: string): string | undefined => {
    const named = sides.map((side) => sideInWords(sideView(side, book), call));
    return sides.length > 0 ? labelled(locale, inLanguage(locale, zh, en), semicolons(locale, named)) : undefined;
  };
  return {
    entry: { author: book.me, ...own.entry, ...replacing(own.content!), entryId: new Types.ObjectId(own.entryId) },
    changeId,
    reviewId: review?.id,
    notes: [
      note(
        own.evidence.filter((one) => !before.includes(one)),
        '账本里已有这一笔，只算一次',
        'The book had it already, and it counts once',
      ),
      note(
        before.filter((one) => !own.evidence.includes(one)),
        '已经分开，另算一笔',
        'No longer part of it, and counted apart',
      ),
      review?.isJoined
        ? inLanguage(locale, '这不完全确定，已列入待核对', 'That is not certain, so it is open for review')
        : note(
            asked,
            '可能是同一笔，暂按两笔计，待核对',
            'It may be the same payment, and both count until that is reviewed',
          ),
    ],
  };
}
