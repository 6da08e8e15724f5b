import type * as api from '#ledger/api';
import * as toolkit from '#toolkit';
import { type Call, Describe, inLanguage, IsIn, IsOptional, type Proposal, Types } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import * as fields from '../calls/fields.js';
import { entryInWords, itemOf } from '../calls/item-view.js';
import { ACCOUNT_KINDS } from '../core/book/accounts.js';
import type { Book } from '../core/book/book.js';
import { sameName } from '../core/book/names.js';
import { ChangeLog } from '../core/change/change-log.js';
import { replacing } from '../core/entry/entry.js';
import type { Evidence } from '../core/entry/evidence.js';
import { decide, ownLine, reread } from '../matching/corrections.js';
import { ledBy, Reconciler } from '../matching/reconciler.js';
import { counterpartyOf, ruleKey, ruleLike, ruleView, type StoredRule } from '../rules/rule.js';
import { ENTRY_TYPES, typeInWords } from '../wording/entry-types.js';
import { brief, labelled, listed, semicolons, sentences } from '../wording/phrases.js';
import { invalid, notFound } from '../wording/refusals.js';
import { newAccountFor, reviewInWords, reviewView } from './review-view.js';
import { type LoadedReview, Reviews } from './reviews.js';

const { IsObject, Preview, Tool, Tools, Type, ValidateNested } = toolkit;
const { BookArgument, IsId, IsList, IsName, IsPageNum, IsPageSize, MAX_PAGE_SIZE, pageOf, required } = fields;

const REVIEWS_NAMED = 5;
const ANSWERS = ['same', 'different', ...ENTRY_TYPES];

export class ListReviews extends BookArgument implements api.ListReviewsArgs {
  @IsPageNum() pageNum?: number;
  @IsPageSize() pageSize?: number;
  @IsOptional() @IsList(MAX_PAGE_SIZE) @IsId(true) ids?: string[];
}

export class Answer implements api.ReviewAnswer {
  @IsId() id!: string;
  @IsIn(ANSWERS) answer!: api.ReviewAnswer['answer'];
  @IsOptional() @IsName() account?: string;
  @IsOptional() @IsIn(ACCOUNT_KINDS) accountKind?: api.AccountKind;
}

export class AnswerReview extends BookArgument implements api.AnswerReviewArgs {
  @Describe('From list_reviews.')
  @IsOptional()
  @IsId()
  id?: string;

  @Describe('same or different for a match, else a type.')
  @IsOptional()
  @IsIn(ANSWERS)
  answer?: api.ReviewAnswer['answer'];

  @Describe("A transfer's other side.")
  @IsOptional()
  @IsName()
  account?: string;

  @Describe('Only to add that account.')
  @IsOptional()
  @IsIn(ACCOUNT_KINDS)
  accountKind?: api.AccountKind;

  @Describe('Several at once, instead of id and answer.')
  @IsOptional()
  @IsList(MAX_PAGE_SIZE)
  @IsObject({ each: true })
  @ValidateNested({ each: true })
  @Type(() => Answer)
  answers?: Answer[];
}

type Answered = LoadedReview & api.ReviewAnswer;

@Tools()
export class ReviewTools {
  constructor(
    private readonly access: BookAccess,
    private readonly reviews: Reviews,
    private readonly reconciler: Reconciler,
    private readonly changeLog: ChangeLog,
  ) {}

  @Tool({
    name: 'list_reviews',
    description:
      'Lists open questions (待核对): whether two records are one payment, or what type a row is. Put them to the user.',
    effect: 'read',
  })
  async list(args: ListReviews, call: Call): Promise<api.ReviewPage> {
    const { locale } = call;
    const page = pageOf(args);
    return this.access.read(args, call, async (book) => {
      const open = await (args.ids?.length ? this.reviews.withIds(book, args.ids) : this.reviews.open(book));
      const shown = await this.reviews.load(
        book,
        open.slice((page.pageNum - 1) * page.pageSize, page.pageNum * page.pageSize),
      );
      const reviews = shown.map((review) => reviewView(review, book));
      const named = reviews.slice(0, REVIEWS_NAMED).map((review) => reviewInWords(review, call));
      return {
        message: sentences(locale, remainingInWords(open.length, locale), ...named),
        reviews,
        total: open.length,
        ...page,
      };
    });
  }

  @Tool({
    name: 'answer_review',
    description: "Records the user's answer to an open question. Never guess one.",
    effect: 'write',
  })
  async answer(args: AnswerReview, call: Call): Promise<api.AnswerResult> {
    const { locale } = call;
    return this.access.write(args, call, async (book) => {
      const answered = await this.answered(args, book);
      const offered = answered.flatMap((one) => apply(one, book) ?? []);
      const sides = answered.flatMap((one) => one.sides);
      const _id = new Types.ObjectId();
      const { effects, revisions } = await this.reconciler.settle(
        book,
        [...new Set(sides.map(({ payment }) => payment))],
        _id,
      );
      const asked = new Set(sides.map(({ evidence }) => evidence));
      const own = revisions.filter(({ evidence }) => evidence.some((one) => asked.has(one)));
      const changeId = await this.changeLog.commit(book, call, {
        _id,
        kind: 'answer',
        effects: ledBy(own[0]!.entryId, effects),
      });
      const entries = own.map(({ entry, entryId, content, evidence }) => ({
        author: evidence[0]!.author ?? book.me,
        ...entry,
        ...replacing(content!),
        entryId: new Types.ObjectId(entryId),
      }));
      const named = entries.slice(0, REVIEWS_NAMED).map((entry) => entryInWords(entry, book, call));
      const remaining = (await this.reviews.open(book)).length;
      return {
        message: sentences(
          locale,
          labelled(locale, inLanguage(locale, '已核对', 'Settled'), semicolons(locale, named)),
          remainingInWords(remaining, locale),
        ),
        changeId,
        items: entries.map((entry) => itemOf(entry, book)),
        remaining,
        offeredRules: [...new Map(offered.map((rule) => [ruleKey(rule.counterparty), ruleView(rule, book)])).values()],
      };
    });
  }

  /** A model needs approval to answer several at once. */
  @Preview('answer_review')
  async describe(args: AnswerReview, call: Call): Promise<Proposal | null> {
    const { locale } = call;
    if ((args.answers?.length ?? 0) < 2) return null;
    return this.access.preview(args, call, async (book) => {
      const answered = await this.answered(args, book);
      const named = answered.map(({ sides, answer }) => {
        const [one, other] = sides.map(({ evidence }) => brief(evidence.text));
        return other
          ? `${one} ${answer === 'same' ? '=' : '≠'} ${other}`
          : `${one} → ${typeInWords(answer as api.ItemType, locale)}`;
      });
      const heading = inLanguage(locale, `核对 ${answered.length} 处`, `Answer ${answered.length} reviews`);
      return { message: labelled(locale, heading, listed(locale, named)) };
    });
  }

  private async answered({ answers, book: bookName, ...one }: AnswerReview, book: Book): Promise<Answered[]> {
    const { locale } = book;
    if (answers?.length && !fields.noneGiven(one)) {
      throw invalid(
        locale,
        '请给出 id 和 answer，或者 answers，不要同时给。',
        'Give either id and answer, or answers, not both.',
      );
    }
    const given = answers?.length
      ? answers
      : [{ ...one, id: required('id', one.id, locale), answer: required('answer', one.answer, locale) }];
    const ids = new Set(given.map(({ id }) => id));
    if (ids.size < given.length) throw invalid(locale, 'answers 里有重复的 id。', 'answers has one id twice.');
    const loaded = await this.reviews.load(book, await this.reviews.withIds(book, [...ids]));
    return given.map((answer) => {
      const found = loaded.find(({ review }) => review.id === answer.id);
      if (!found) {
        const id = brief(answer.id);
        throw notFound(
          locale,
          `没有待核对的 ${id}，它可能已经有答案了。`,
          `There is no open review ${id}. It may have been settled.`,
        );
      }
      if (Boolean(found.review.doubt) === ['same', 'different'].includes(answer.answer)) return { ...found, ...answer };
      const choices = (found.review.doubt ? ['same', 'different'] : ENTRY_TYPES).join(', ');
      throw invalid(
        locale,
        `${answer.id} 的 answer 应是 ${choices} 之一。`,
        `The answer to ${answer.id} must be one of ${choices}.`,
      );
    });
  }
}

const remainingInWords = (count: number, locale: string): string =>
  count > 0
    ? inLanguage(locale, `有 ${count} 处待核对`, `Open reviews: ${count}`)
    : inLanguage(locale, '没有待核对的', 'Nothing is left to review');

/** Writes an answer on its evidence. Gives the rule that it offers. */
function apply({ sides, answer, account, accountKind }: Answered, book: Book): StoredRule | undefined {
  const { locale } = book;
  if (account && answer !== 'transfer')
    throw invalid(locale, 'account 只用于 transfer。', 'account goes only with the answer transfer.');
  for (const { payment } of sides) payment.isChanged = true;
  const [one, other] = sides.map(({ evidence }) => evidence) as [Evidence, Evidence];
  if (answer === 'same' || answer === 'different') {
    decide(one, other, answer);
    const isTransfer = answer === 'same' && one.row && other.row && !one.row.isIncoming && other.row.isIncoming;
    const target = isTransfer ? ownLine(other).account : undefined;
    return target && ruleKey(counterpartyOf(one)) ? { counterparty: counterpartyOf(one), account: target } : undefined;
  }
  if (account) reread(one, answer, { other: { account: otherSide(one, account, accountKind, book) } });
  else if (answer !== one.facts.type) reread(one, answer, {});
  else one.facts = { ...one.facts, lines: one.facts.lines.map(({ isAssumed, ...line }) => line) };
  one.isSettled = true;
  return ruleLike(one, one.facts);
}

function otherSide(row: Evidence, name: string, kind: api.AccountKind | undefined, { accounts, locale }: Book): string {
  const { currency } = row.facts;
  const offered = newAccountFor(row);
  const newKind = kind ?? (sameName(name, offered.name) ? offered.kind : undefined);
  const account = newKind
    ? (accounts.named(name) ?? accounts.add({ name, kind: newKind, currency }, { incidental: true }))
    : accounts.find(name, 'account');
  const own = ownLine(row).account;
  if (own && accounts.current(own) === account.key) {
    throw invalid(
      locale,
      `这一行本来就在“${account.name}”上，account 应是另一端。`,
      `The row is on "${account.name}". account is its other side.`,
    );
  }
  if (account.currency === currency) return account.key;
  throw invalid(
    locale,
    `“${account.name}”是 ${account.currency} 账户，这笔是 ${currency}。请修改这笔记录，并给出合多少 ${account.currency}。`,
    `"${account.name}" is in ${account.currency}, and the row in ${currency}. Edit the entry, and give what it came to there.`,
  );
}
