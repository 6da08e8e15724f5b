const en = {
  title: 'Exchange rates',
  add: 'Add a rate',
  correct: 'Correct the rate',
  none: 'None yet. A rate is needed only to add up entries in different currencies.',
  from: (day: string) => `From ${day}`,
  currency: 'One unit of',
  to: 'Is worth, in',
  swap: 'The other way round',
  preview: (amount: string, worth: string) => `${amount} will count as ${worth}.`,
  sameCurrency: 'Choose two different currencies.',
};

const zh: typeof en = {
  title: '汇率',
  add: '添加汇率',
  correct: '修改汇率',
  none: '还没有汇率。只有合计不同币种的记录时才需要。',
  from: (day) => `${day}起`,
  currency: '币种',
  to: '折合为',
  swap: '反过来',
  preview: (amount, worth) => `${amount} 将折合为 ${worth}。`,
  sameCurrency: '请选择两种不同的货币。',
};

export const words = { en, zh };
