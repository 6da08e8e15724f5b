import type { ArgsOf, ToolName } from '#ledger/api';
import type { Guide } from '#toolkit';

const call = <Name extends ToolName>(
  name: Name,
  args: ArgsOf<Name>,
): { name: Name; args: Record<string, unknown> } => ({ name, args: { ...args } });
const entry = (args: ArgsOf<'create_item'>): ReturnType<typeof call> => call('create_item', args);

/** A small model copies these closely. So each names its type, and leaves the category to the ledger. */
export const EXAMPLES: Guide['examples'] = [
  {
    message: '包子六块五，地铁4',
    calls: [
      entry({ amount: 6.5, title: '包子', type: 'expense' }),
      entry({ amount: 4, title: '地铁', type: 'expense' }),
    ],
  },
  { message: '稿费到账2600', calls: [entry({ amount: 2600, title: '稿费', type: 'income' })] },
  {
    message: 'Returned the lamp on 3 May 2024, got €27 back',
    calls: [entry({ amount: 27, title: 'Lamp', date: '2024-05-03', type: 'refund', currency: 'EUR' })],
  },
  {
    message: '从建行卡转700到钱包',
    calls: [entry({ amount: 700, title: '转账', type: 'transfer', account: '建行卡', toAccount: '钱包' })],
  },
  {
    message: 'Paid 310 off the Amex from Current',
    calls: [entry({ amount: 310, title: 'Card payment', type: 'transfer', account: 'Current', toAccount: 'Amex' })],
  },
  { message: 'What did I spend in May 2024?', calls: [call('get_summary', { month: '2024-05' })] },
  { message: '想买个900的键盘', reply: '好的，买了再告诉我。' },
  { message: '同事的新车要十五万', reply: '这不是你的收支，就不记了。' },
  { message: 'Paid the plumber', reply: 'How much was it?' },

  {
    message: '借给阿芳640',
    calls: [
      call('edit_account', { action: 'add', name: '阿芳', kind: 'person' }),
      entry({ amount: 640, title: '借给阿芳', type: 'transfer', toAccount: '阿芳' }),
    ],
  },
  {
    message: '阿芳还我200，转到钱包了',
    calls: [entry({ amount: 200, title: '阿芳还钱', type: 'transfer', account: '阿芳', toAccount: '钱包' })],
  },
  { message: '建行卡里还有7150', calls: [call('set_balance', { account: '建行卡', amount: 7150 })] },
  { message: '阿芳还欠我多少', calls: [call('list_accounts', { account: '阿芳' })] },
  { message: '列出2024年5月的明细', calls: [call('list_items', { month: '2024-05' })] },
  {
    message: 'Gym is 45 every month from 1 May 2024',
    calls: [call('edit_schedule', { action: 'add', amount: 45, title: 'Gym', every: 'month', start: '2024-05-01' })],
  },
];
