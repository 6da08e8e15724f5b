const en = {
  aboutLink: (time: string) => `Send the link, or let them scan it. It works once, until ${time}.`,
  needsKey: 'They need a key of their own for this server.',
  roleOf: (name: string) => `Role of ${name}`,
  changeRole: 'Change role',
  stopsSchedules: 'Their schedules stop, and their unused links are withdrawn.',
  unused: 'Unused link',
  until: (day: string) => `until ${day}`,
  withdraw: 'Withdraw',
  confirmWithdraw: (name: string) => `Withdraw the link that ${name} made? It stops working at once.`,
};

const zh: typeof en = {
  aboutLink: (time) => `把链接发给对方，或让对方扫码。只能用一次，${time} 前有效。`,
  needsKey: '对方需要有这台服务器的密钥。',
  roleOf: (name) => `${name} 的权限`,
  changeRole: '改权限',
  stopsSchedules: '对方的周期记账会停止，未用的链接会撤回。',
  unused: '未用的链接',
  until: (day) => `${day}前有效`,
  withdraw: '撤回',
  confirmWithdraw: (name) => `撤回 ${name} 生成的链接？它会立即失效。`,
};

export const WORDS = { en, zh };
