import type { ReceiptResult } from '#ledger/api';
import { type Call, inLanguage, Tool, Tools } from '#toolkit';
import { BookAccess } from '../calls/book-access.js';
import { ItemId, visibleEntry } from '../calls/visible-entry.js';
import { Entries } from '../core/entry/entries.js';
import { brief } from '../wording/phrases.js';
import { Attachments, noReceipt } from './attachments.js';

@Tools()
export class ReceiptTools {
  constructor(
    private readonly access: BookAccess,
    private readonly entries: Entries,
    private readonly attachments: Attachments,
  ) {}

  @Tool({
    name: 'get_receipt',
    description: "Gives the file of an entry's receipt (票据) for download.",
    effect: 'read',
  })
  async get(args: ItemId, call: Call): Promise<ReceiptResult> {
    const { locale } = call;
    return this.access.read(args, call, async (book) => {
      const { attachment, title } = await visibleEntry(args.id, book, this.entries);
      if (!attachment) throw noReceipt(locale);
      const { id, name, contentType } = attachment;
      const content = this.attachments.contentOf(attachment, locale);
      const file = await call.files.save({ name, contentType, content, copyOf: `receipt ${id.toHexString()}` });
      const [what, fileName] = [brief(title), brief(name)];
      return {
        message: inLanguage(locale, `${what}的票据：${fileName}。`, `The receipt of ${what}: ${fileName}.`),
        fileId: file.id,
        fileName: name,
      };
    });
  }
}
