import type { Key } from './keypad-text';

const en = {
  fullForm: 'More fields',
  recent: 'Recent entries',
  noAccount: 'No account',
  today: 'Today',
  keypad: 'Keypad',
  keys: { back: 'Backspace', '+': 'Plus', '.': 'Decimal point' } as Partial<Record<Key, string>>,
  readOnly: 'You can only read this book',
};

const zh: typeof en = {
  fullForm: '更多选项',
  recent: '最近记过',
  noAccount: '不选账户',
  today: '今天',
  keypad: '数字键盘',
  keys: { back: '退格', '+': '加', '.': '小数点' },
  readOnly: '这个账本你只能查看',
};

export const WORDS = { en, zh };
