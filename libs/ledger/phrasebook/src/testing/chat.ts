import type { Args, MessageContext, StandInAnswer, StandInCall, StandInTurn } from '#contracts';
import { yesOrNoIn } from '#language';
import type { KnownAccount } from '../book.js';
import { phrasebook } from '../index.js';
import type { Item } from '../step.js';

const TOOLS = `create_item list_items get_summary update_item delete_item undo set_budget get_budgets import_bill
  export_items list_changes list_categories edit_category move_items edit_account list_accounts set_balance edit_schedule list_schedules`.split(
  /\s+/,
);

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

const DECLINED = { success: false, code: 'declined', message: 'Declined.' } as const;

interface Sent {
  calls: StandInCall[];
  drafts?: StandInCall[];
  reply: string;
}

/** A conversation with the phrasebook, with the gateway's part played here. The tools keep just enough of a ledger to point at. */
export class Chat {
  readonly items: Item[] = [];
  private history: StandInTurn[] = [];
  private asking?: { turn: StandInTurn; drafts: StandInCall[] };
  private changes = 0;

  constructor(
    private readonly today = '2026-10-14',
    readonly accounts: KnownAccount[] = [],
  ) {}

  /** Starts another conversation on the same ledger. */
  forget(): void {
    this.history = [];
  }

  /** `calls` ran, and `drafts` wait. A yes as the next message runs those, and any other declines them. */
  async send(message: string, files?: MessageContext['files']): Promise<Sent> {
    const { asking } = this;
    this.asking = undefined;
    if (asking) {
      const approves = yesOrNoIn(message);
      asking.turn.rounds.push(asking.drafts.map((call) => (approves ? this.ran(call) : { ...call, result: DECLINED })));
      if (approves !== null) return this.carryOn(asking.turn);
      this.history.push({ ...asking.turn, reply: DECLINED.message });
    }
    const context = {
      today: this.today,
      weekday: '',
      timeZone: 'UTC',
      locale: 'zh-CN',
      currency: 'CNY',
      files,
    };
    return this.carryOn({ message, context, rounds: [], reply: null });
  }

  private carryOn(current: StandInTurn): Sent {
    const calls = () =>
      current.rounds.flat().flatMap(({ name, args, result }) => (result.success ? { name, args } : []));
    for (;;) {
      const names = { accounts: this.accounts.map((account) => ({ ...account })) };
      // As on the queue, fields that are undefined are dropped.
      const answer: StandInAnswer = JSON.parse(
        JSON.stringify(phrasebook({ current, history: this.history, names, tools: TOOLS })),
      );
      if ('reply' in answer) {
        this.history.push({ ...current, reply: answer.reply });
        return { calls: calls(), reply: answer.reply };
      }
      if (answer.calls.some(({ doubt }) => doubt)) {
        this.asking = { turn: current, drafts: answer.calls };
        return { calls: calls(), drafts: answer.calls, reply: '' };
      }
      current.rounds.push(answer.calls.map((call) => this.ran(call)));
    }
  }

  private ran(call: StandInCall) {
    return {
      ...call,
      result: structuredClone({ success: true as const, message: `${call.name} ran`, ...this.run(call) }),
    };
  }

  private run({ name, args }: StandInCall): Args {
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
