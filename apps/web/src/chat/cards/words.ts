const en = {
  edited: 'As you edited it',
  waiting: 'Confirmed. It is done once you have answered the rest.',
};

const zh: typeof en = {
  edited: '按你修改后的内容',
  waiting: '已确认。答复其余的请求后就会执行。',
};

export const words = { en, zh };
