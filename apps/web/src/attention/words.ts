const en = {
  nothing: 'Nothing needs you',
  whatComes: 'Drafts, questions to review, cards that fall due and balances that do not add up gather here.',
  aboutReviews: 'Your answers may change the totals',
  conversation: 'Open the chat',
  notAdded: 'Not added',
  toChat: 'Continue in the chat',
  dismiss: 'Dismiss',
  more: (count: number) => `${count} more will show once these are answered.`,
};

const zh: typeof en = {
  nothing: '没有待处理的事',
  whatComes: '草稿、待核对的记录、快到期的信用卡和对不上的余额，都会汇总到这里。',
  aboutReviews: '核对结果可能影响合计',
  conversation: '查看对话',
  notAdded: '没有记下',
  toChat: '到对话里处理',
  dismiss: '忽略',
  more: (count) => `还有 ${count} 条，处理完这些后显示。`,
};

export const WORDS = { en, zh };
