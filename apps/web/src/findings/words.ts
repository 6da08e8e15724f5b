const en = {
  without: (things: string[]) => `without ${things.join(', ')}`,
  by: {
    merchant: 'By merchant',
    category: 'By category',
    account: 'By account',
    owner: 'By whose account paid',
    member: 'By who recorded it',
    tag: 'By tag',
    weekday: 'By weekday',
    day: 'By day',
    month: 'By month',
  },
  average: { day: 'Average per day', week: 'Average per week', month: 'Average per month', entry: 'Average per entry' },
  showAll: (count: number) => `Show all ${count}`,
  moved: 'What moved most',
  against: (period: string) => `Against ${period}`,
  before: 'Before',
  convertedFrom: 'Converted from',
  change: 'Change',
  inAll: (currency: string) => `Spent in all, in ${currency}`,
  carried: (limit: string, amount: string, isLeft: boolean) =>
    isLeft ? `${limit}, and ${amount} carried over` : `${limit}, less ${amount} overspent before`,
  yourShare: (amount: string) => `Cost you ${amount}`,
};

const zh: typeof en = {
  without: (things) => `不含${things.join('、')}`,
  by: {
    merchant: '按商家',
    category: '按分类',
    account: '按账户',
    owner: '按付款人',
    member: '按记账人',
    tag: '按标签',
    weekday: '按星期',
    day: '按天',
    month: '按月',
  },
  average: { day: '平均每天', week: '平均每周', month: '平均每月', entry: '平均每笔' },
  showAll: (count) => `显示全部 ${count} 项`,
  moved: '变化最大',
  against: (period) => `对比 ${period}`,
  before: '之前',
  convertedFrom: '折算自',
  change: '变化',
  inAll: (currency) => `支出折合 ${currency}`,
  carried: (limit, amount, isLeft) => (isLeft ? `${limit}，加此前结余 ${amount}` : `${limit}，减此前超支 ${amount}`),
  yourShare: (amount) => `实际支出 ${amount}`,
};

export const words = { en, zh };
