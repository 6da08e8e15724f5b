import type { Args } from '#contracts';
import type { EditScheduleArgs, ItemFields, ItemType, Recurrence } from '#ledger/api';
import type { Conversation } from '../conversation.js';
import type { PlannedCall } from '../step.js';
import { formatAmount } from './amounts.js';
import { say } from './sayings.js';

type Wording = Pick<Conversation, 'chinese' | 'locale' | 'book'>;

const TYPES: Record<ItemType, [string, string]> = {
  expense: ['支出', 'Expense'],
  income: ['收入', 'Income'],
  refund: ['退款', 'Refund'],
  transfer: ['转账', 'Transfer'],
};
const PERIODS: Record<Recurrence['every'], string> = { day: '天', week: '周', month: '个月', year: '年' };

/** The question that shows every value of what a yes would record. */
export const draftOf = (calls: PlannedCall[], wording: Wording): string =>
  [say('draft', wording.chinese), ...calls.map((call) => `- ${lineOf(call, wording)}`)].join('\n');

function lineOf({ name, args }: PlannedCall, wording: Wording): string {
  const { chinese } = wording;
  if (name === 'edit_account') return `${chinese ? '新建账户' : 'New account'} ${args.name}`;
  if (name !== 'set_balance')
    return [...entryWords(args, wording), ...repeatWords(args, chinese)].filter(Boolean).join(' · ');
  const { currency = wording.book.currency, kind = '' } =
    wording.book.accounts.find((each) => each.name === args.account) ?? {};
  const amount = formatAmount(Number(args.amount), currency, wording.locale);
  const meaning =
    kind === 'bank' || kind === 'wallet' || kind === 'cash'
      ? ''
      : chinese
        ? '（负数表示你欠的）'
        : ' (below zero is what you owe)';
  return [`${args.account} ${chinese ? '余额设为' : 'balance set to'} ${amount}${meaning}`, args.date]
    .filter(Boolean)
    .join(' · ');
}

function entryWords(
  args: ItemFields & { total?: number; date?: string },
  { chinese, locale, book }: Wording,
): (string | undefined)[] {
  const { type = 'expense', account, toAccount, accountAmount, toAmount, splits = [], currency = book.currency } = args;
  const money = (amount: number): string => formatAmount(amount, currency, locale);
  const side = (name = '…', amount?: number): string => (amount ? `${name} (${amount})` : name);
  const owes = chinese ? '欠' : 'owes';
  return [
    `${TYPES[type][chinese ? 0 : 1]} ${money(args.amount ?? args.total ?? 0)}`,
    args.title,
    type === 'transfer' ? undefined : args.category,
    ...splits.map((split) => `${split.category ?? `${split.account} ${owes}`} ${money(split.amount)}`),
    type === 'transfer' && (account ?? toAccount)
      ? `${side(account, accountAmount)} → ${side(toAccount, toAmount)}`
      : account && side(account, accountAmount),
    args.date,
    args.remark,
  ];
}

function repeatWords(args: Args, chinese: boolean): (string | false)[] {
  const { every, start, interval = 1, count, until, total } = args as Partial<EditScheduleArgs>;
  if (!every) return [];
  const many = interval > 1 ? interval : '';
  return chinese
    ? [
        `从 ${start} 起每${many}${PERIODS[every]}`,
        !!count && `${total ? '分' : '共'} ${count} 期`,
        !!until && `到 ${until}`,
      ]
    : [
        `every ${many ? `${many} ${every}s` : every} from ${start}`,
        !!count && (total ? `in ${count} instalments` : `${count} times`),
        !!until && `until ${until}`,
      ];
}
