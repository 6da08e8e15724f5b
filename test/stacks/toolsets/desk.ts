// An executor with a tool that anyone may call, one that asks its user, and one that waits for a manager.
import { type Call, Preview, runExecutor, Tool, ToolError, Tools } from 'tallyline/toolkit';

const input = { type: 'object', properties: { order: { type: 'string' } }, required: ['order'] };
const done: Record<string, string[]> = {};
let price = 10;

function record(what: string, { userId, approvedBy }: Call) {
  (done[userId] ??= []).push(what);
  return { message: `Done: ${what}.`, approvedBy };
}

@Tools()
class Desk {
  @Tool({ name: 'refund', description: 'Refunds.', effect: 'external', approver: 'manager', input })
  async refund({ order }: any, call: Call) {
    return record(`refund ${order}`, call);
  }

  @Preview('refund')
  async describeRefund({ order }: any) {
    return order === 'tiny' ? null : { message: `Refund ${price} for ${order}` };
  }

  @Tool({ name: 'close_order', description: 'Closes.', effect: 'external', input })
  async close({ order }: any, call: Call) {
    return record(`close ${order}`, call);
  }

  @Preview('close_order')
  async describeClose({ order }: any) {
    return { message: `Close ${order}` };
  }

  @Tool({ name: 'raise_price', description: 'For managers.', effect: 'external', offered: false, input: class {} })
  async raise(_args: object, { roles }: Call) {
    if (!roles.includes('manager')) throw new ToolError('forbidden', 'Only a manager may.');
    return { message: `It is now ${++price}.` };
  }

  @Tool({ name: 'who_calls', description: 'Tells.', effect: 'read', input: { type: 'object' } })
  async who({ fileId }: any, { tenant, context, files }: Call) {
    const { id: saved } = await files.save({ name: 'note.txt', contentType: 'text/plain', content: 'Noted.' });
    return { message: 'Told.', who: { tenant, context }, saved, found: Boolean(fileId && (await files.find(fileId))) };
  }

  @Tool({ name: 'list_done', description: 'Lists.', effect: 'read', input: class {} })
  async list(_args: object, { userId }: Call) {
    return { message: 'Listed.', done: done[userId] ?? [] };
  }
}

await runExecutor({ name: 'desk', tools: [Desk] });
