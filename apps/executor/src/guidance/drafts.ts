import type { CreateItemArgs, InBook, ItemIdArgs, UndoArgs } from '#ledger/api';
import { type Call, Draft, inLanguage, ToolError, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { categoryFor } from '../calls/category-by-title.js';
import { newContent } from '../calls/content-of.js';
import { entryInWords } from '../calls/item-view.js';
import { visibleEntry } from '../calls/visible-entry.js';
import type { Book } from '../core/book/book.js';
import { Entries } from '../core/entry/entries.js';
import { commas, labelled } from '../wording/phrases.js';
import { fieldsInWords, toolInWords } from './call-words.js';

@Tools()
export class Drafts {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
  ) {}

  @Draft()
  async draft({ tool, args }: { tool: string; args: InBook }, call: Call): Promise<string> {
    const proposal = await this.access.preview(args, call, async (book) => ({
      message: labelled(call.locale, toolInWords(tool, call.locale), await this.valuesInWords(tool, args, book, call)),
    }));
    return proposal!.message;
  }

  private async valuesInWords(tool: string, args: InBook, book: Book, call: Call): Promise<string> {
    const { locale } = call;
    if (tool === 'create_item') return newEntryInWords(args as CreateItemArgs, book, call);
    if (tool === 'undo' && !(args as UndoArgs).changeId)
      return inLanguage(locale, '你的上一次更改', 'your last change');
    if (tool !== 'update_item') return fieldsInWords(args, locale);
    const { id, ...fields } = args as ItemIdArgs;
    const old = entryInWords(await visibleEntry(id, book, this.entries), book, call);
    return `${old} → ${fieldsInWords(fields, locale)}`;
  }
}

function newEntryInWords(args: CreateItemArgs, book: Book, call: Call): string {
  const { locale } = call;
  try {
    const content = newContent({ ...args, category: categoryFor(args, book, call) }, book, call.currency);
    return commas(locale, [
      entryInWords({ ...content, date: args.date ?? call.today }, book, call),
      fieldsInWords({ remark: args.remark || undefined }, locale),
      args.receipt && inLanguage(locale, '附上图片', 'with the picture'),
    ]);
  } catch (error) {
    // An earlier call of the same message may be about to add the account that this one names.
    if (error instanceof ToolError && error.code === 'not_found') return fieldsInWords(args, locale);
    throw error;
  }
}
