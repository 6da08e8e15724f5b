import OpenAI from 'openai';
import { STAND_IN_MODEL, withContext, type Args, type MessageContext } from '#contracts';
import type { KnownAccount } from '../book.js';
import { completeChat } from '../index.js';
import type { PlannedCall, Item } from '../step.js';

const TOOLS = `create_item list_items get_summary update_item delete_item undo set_budget get_budgets import_bill
  export_items list_changes list_categories edit_category move_items edit_account list_accounts set_balance edit_schedule list_schedules`.split(
  /\s+/,
);

export const client = new OpenAI({
  apiKey: 'none',
  baseURL: 'http://phrasebook.invalid',
  async fetch(_url, init) {
    const { status, contentType, body } = completeChat(init?.body as string);
    return new Response(body, { status, headers: { 'content-type': contentType } });
  },
});

export const householdAccounts = (): KnownAccount[] => [
  { name: '招行储蓄卡', kind: 'bank', last4: '6688', aliases: ['checking'] },
  { name: '工行卡', kind: 'bank', last4: '3021' },
  { name: '招行信用卡', kind: 'card', aliases: ['Visa'] },
  { name: '支付宝', kind: 'wallet' },
  { name: '微信', kind: 'wallet' },
  { name: '现金', kind: 'cash' },
  { name: '花呗', kind: 'loan' },
  { name: '基金', kind: 'investment' },
  { name: '老王', kind: 'person' },
  { name: 'Tom', kind: 'person' },
];

/** A conversation with the phrasebook over its protocol. The tools keep just enough of a ledger to point at. */
export class Chat {
  readonly items: Item[] = [];
  private messages: OpenAI.ChatCompletionMessageParam[] = [];
  private changes = 0;

  constructor(
    private readonly today = '2026-10-14',
    readonly accounts: KnownAccount[] = [],
  ) {}

  /** Starts another conversation on the same ledger. */
  forget(): void {
    this.messages = [];
  }

  async send(message: string, files?: MessageContext['files']): Promise<{ calls: PlannedCall[]; reply: string }> {
    const context = {
      today: this.today,
      weekday: '',
      timeZone: 'UTC',
      locale: 'zh-CN',
      currency: 'CNY',
      files,
      names: { accounts: this.accounts.map((account) => ({ ...account })) },
    };
    this.messages.push({ role: 'user', content: withContext(message, context) });
    const tools = TOOLS.map((name) => ({ type: 'function' as const, function: { name } }));
    const calls: PlannedCall[] = [];
    for (;;) {
      const { choices } = await client.chat.completions.create({
        model: STAND_IN_MODEL,
        messages: this.messages,
        tools,
      });
      const turn = choices[0]!.message;
      this.messages.push(turn);
      if (!turn.tool_calls) return { calls, reply: turn.content ?? '' };
      for (const { id, function: made } of turn.tool_calls.filter((call) => call.type === 'function')) {
        const call = { name: made.name, args: JSON.parse(made.arguments) };
        calls.push(call);
        const result = { success: true, message: `${call.name} ran`, ...this.run(call) };
        this.messages.push({ role: 'tool', tool_call_id: id, content: JSON.stringify(result) });
      }
    }
  }

  private run({ name, args }: PlannedCall): Args {
    if (/^get_|^list_(?:accounts|schedules)/.test(name)) return {};
    if (name === 'list_changes') return { changes: [{ after: this.items.at(-1) }] };
    if (name === 'list_items') {
      const found = this.items.filter(
        ({ title, category, amount, date }) =>
          `${title} ${category}`.toLowerCase().includes(`${args.keyword ?? ''}`.toLowerCase()) &&
          (args.category ?? category) === category &&
          Number(args.minAmount ?? amount) <= amount &&
          amount <= Number(args.maxAmount ?? amount) &&
          `${args.startDate ?? date}` <= date &&
          date <= `${args.endDate ?? date}`,
      );
      return { items: found.reverse(), total: found.length };
    }
    const changeId = `change-${++this.changes}`;
    if (name === 'edit_account') this.accounts.push(args as unknown as KnownAccount);
    if (name === 'create_item') {
      this.items.push({
        id: `item-${this.changes}`,
        type: 'expense',
        currency: 'CNY',
        date: this.today,
        ...args,
      } as Item);
      return { changeId, item: this.items.at(-1) };
    }
    const item = this.items.find(({ id }) => id === args.id);
    if (item && name === 'delete_item') this.items.splice(this.items.indexOf(item), 1);
    return { changeId, item: item && Object.assign(item, args) };
  }
}
