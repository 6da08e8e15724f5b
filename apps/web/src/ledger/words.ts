const en = {
  breakdown: 'Breakdown',
  groupBy: 'Group',
  figure: 'Figure',
  total: 'Total',
  per: { day: 'Per day', week: 'Per week', month: 'Per month', entry: 'Per entry' },
  without: 'Leave out',
  withoutHint: 'Housing, #trip',
  every: 'Period',
  periods: { month: 'Each month', year: 'Each year' },
  yearlyLimit: 'Limit for each year',
  holdsFromYear: (year: string) => `It holds from ${year} on. Earlier years keep theirs.`,
  carryOver: 'Carry over what is left or overspent',
  noYearly: 'A yearly budget suits what comes in lumps, such as travel or gifts.',
};

const zh: typeof en = {
  breakdown: '分组统计',
  groupBy: '分组',
  figure: '数值',
  total: '合计',
  per: { day: '平均每天', week: '平均每周', month: '平均每月', entry: '平均每笔' },
  without: '不含',
  withoutHint: '住房，#旅行',
  every: '周期',
  periods: { month: '每月', year: '每年' },
  yearlyLimit: '每年上限',
  holdsFromYear: (year) => `从${year}起生效，之前的年份不变。`,
  carryOver: '结余和超支结转到下一期',
  noYearly: '旅行、人情这类时多时少的支出，适合设年度预算。',
};

export const words = { en, zh };
