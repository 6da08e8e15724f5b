const en = {
  found: 'Recurring charges',
  aboutFound: 'These have come at a steady pace. A schedule records the next ones by itself.',
  seen: (times: number, last: string) => `${times} times, last on ${last}`,
  varies: 'amount varies',
  schedule: 'Schedule',
  interest: (amount: string) => `${amount} is interest`,
};

const zh: typeof en = {
  found: '发现的定期扣款',
  aboutFound: '这些支出定期出现。设为周期记账后，以后的会自动记上。',
  seen: (times, last) => `连续 ${times} 次，最近在${last}`,
  varies: '金额有变动',
  schedule: '设为周期',
  interest: (amount) => `其中利息 ${amount}`,
};

export const words = { en, zh };
