const en = {
  found: 'Recurring charges',
  aboutFound: 'These have come at a steady pace. A schedule records the next ones by itself.',
  seen: (times: number, last: string) => `${times} times, last on ${last}`,
  varies: 'amount varies',
  schedule: 'Schedule',
  parts: (interest: string, principal: string) => `next: ${interest} interest, ${principal} principal`,
};

const zh: typeof en = {
  found: '发现的定期扣款',
  aboutFound: '这些支出定期出现。设为周期记账后，以后的会自动记上。',
  seen: (times, last) => `连续 ${times} 次，最近在${last}`,
  varies: '金额有变动',
  schedule: '设为周期',
  parts: (interest, principal) => `下期利息 ${interest}，本金 ${principal}`,
};

export const words = { en, zh };
