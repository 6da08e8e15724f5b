const en = {
  outside: 'Outside this book',
  addPerson: 'Add a person',
  personName: (number: number) => `Share ${number}: name`,
  owesIn: 'Owes in',
  owes: (name: string, currency: string) => `What ${name || 'they'} will owe, in ${currency}`,
};

const zh: typeof en = {
  outside: '账本之外',
  addPerson: '添加往来对象',
  personName: (number) => `第 ${number} 份：姓名`,
  owesIn: '欠款币种',
  owes: (name, currency) => `${name || '对方'}应还多少 ${currency}`,
};

export const words = { en, zh };
