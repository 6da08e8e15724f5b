import type { CreateItemArgs, EditScheduleArgs, InBook, RequestDetails, ItemIdArgs, UndoArgs } from '#ledger/api';
import { type Call, Draft, inLanguage, type Proposal, ToolError, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { categoryFor } from '../calls/category-by-title.js';
import { newContent } from '../calls/content-of.js';
import { contentView, entryInWords } from '../calls/item-view.js';
import { visibleEntry } from '../calls/visible-entry.js';
import type { Book } from '../core/book/book.js';
import { ChangeLog } from '../core/change/change-log.js';
import { Entries } from '../core/entry/entries.js';
import { changeInWords } from '../history/change-in-words.js';
import { namedChange } from '../history/change-view.js';
import { Schedules } from '../schedules/schedules.js';
import { commas, labelled } from '../wording/phrases.js';
import { fieldsInWords, toolInWords } from './call-words.js';

@Tools()
export class Drafts {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly changeLog: ChangeLog,
    private readonly schedules: Schedules,
  ) {}

  @Draft()
  async draft({ tool, args }: { tool: string; args: InBook }, call: Call): Promise<Proposal> {
    const proposal = await this.access.preview(args, call, async (book) => {
      const { message, details } =
        tool === 'create_item'
          ? newEntry(args as CreateItemArgs, book, call)
          : { message: await this.valuesInWords(tool, args, book, call), details: undefined };
      return { message: labelled(call.locale, toolInWords(tool, call.locale), message), details };
    });
    return proposal!;
  }

  private async valuesInWords(tool: string, args: InBook, book: Book, call: Call): Promise<string> {
    const { locale } = call;
    if (tool === 'undo') {
      const { changeId } = args as UndoArgs;
      if (!changeId) return inLanguage(locale, '你的上一次更改', 'your last change');
      return changeInWords(await namedChange(changeId, book, this.changeLog), book, call);
    }
    if (tool === 'edit_schedule') {
      const { id, ...fields } = args as EditScheduleArgs;
      const title = id && ((await this.schedules.get(book, id))?.content.title ?? id);
      return commas(locale, [title, fieldsInWords(fields, locale)]);
    }
    if (tool !== 'update_item') return fieldsInWords(args, locale);
    const { id, ...fields } = args as ItemIdArgs;
    const old = entryInWords(await visibleEntry(id, book, this.entries), book, call);
    return `${old} → ${fieldsInWords(fields, locale)}`;
  }
}

function newEntry(args: CreateItemArgs, book: Book, call: Call): Proposal {
  const { locale } = call;
  try {
    const content = newContent({ ...args, category: categoryFor(args, book, call) }, book, call.currency);
    const date = args.date ?? call.today;
    const message = commas(locale, [
      entryInWords({ ...content, date }, book, call),
      fieldsInWords({ remark: args.remark || undefined }, locale),
      args.receipt && inLanguage(locale, '附上图片', 'with the picture'),
    ]);
    return { message, details: { item: { ...contentView(content, book), date } } satisfies Partial<RequestDetails> };
  } catch (error) {
    // An earlier call of the same message may be about to add the account that this one names.
    if (error instanceof ToolError && error.code === 'not_found') return { message: fieldsInWords(args, locale) };
    throw error;
  }
}
