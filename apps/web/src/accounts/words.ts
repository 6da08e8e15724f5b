const en = {
  gained: (amount: string, isLoss: boolean) => `${isLoss ? 'Loss' : 'Gain'} of ${amount}`,
  since: (gained: string, day: string) => `${gained} since ${day}`,
  rate: (percent: string) => `${percent}% a year`,
  interestRate: 'Interest, % a year',
  aboutRate: 'With a rate, each scheduled transfer to this loan is split into interest and principal.',
  schedulePayments: 'Schedule payments',
  partlyKnown: 'Where the line is dashed, some accounts count with a balance that was first known later.',
};

const zh: typeof en = {
  gained: (amount, isLoss) => `${isLoss ? '亏损' : '收益'} ${amount}`,
  since: (gained, day) => `${day}以来${gained}`,
  rate: (percent) => `年利率 ${percent}%`,
  interestRate: '年利率（%）',
  aboutRate: '设了利率后，周期记账每次转入这笔贷款的钱会分成利息和本金。',
  schedulePayments: '设定期还款',
  partlyKnown: '虚线的月份里，有的账户是按后来才知道的余额算的。',
};

export const words = { en, zh };
