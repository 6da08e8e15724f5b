import { inLanguage, isChinese, isRecord } from '#contracts';
import { CHINESE_TYPES } from '../wording/entry-types.js';
import { commas, semicolons } from '../wording/phrases.js';

const TOOLS: Record<string, [string, string]> = {
  create_item: ['记一笔', 'Record'],
  update_item: ['修改', 'Change'],
  undo: ['撤销', 'Undo'],
  move_items: ['批量改分类', 'Move entries'],
  edit_account: ['账户', 'Account'],
  set_balance: ['设定余额', 'Set a balance'],
  set_rate: ['设定汇率', 'Set a rate'],
  edit_schedule: ['定期记账', 'Schedule'],
  set_budget: ['设定预算', 'Set a budget'],
  edit_category: ['分类', 'Category'],
};

const CHINESE_FIELDS: Record<string, string> = {
  ...{ amount: '金额', title: '名称', type: '类型', currency: '币种', date: '日期', category: '分类', remark: '备注' },
  ...{
    account: '账户',
    toAccount: '转入',
    accountAmount: '账户金额',
    toAmount: '转入金额',
    splits: '拆分',
    tags: '标签',
  },
  ...{
    action: '操作',
    name: '名称',
    to: '到',
    kind: '种类',
    balance: '余额',
    rate: '汇率',
    month: '月份',
    clear: '清除',
    remove: '删除',
    owner: '所有人',
    number: '账号',
    holder: '户名',
    interestRate: '年利率',
    carryOver: '结转',
    exclude: '不含',
  },
  ...{
    total: '总额',
    every: '周期',
    start: '开始',
    interval: '间隔',
    count: '次数',
    until: '截止',
    toCategory: '移到',
  },
};

const CHINESE_CHOICES: Record<string, string> = {
  ...CHINESE_TYPES,
  ...{ add: '添加', update: '修改', stop: '停止', archive: '归档', merge: '合并', rename: '改名', delete: '删除' },
  ...{ resume: '恢复', remove: '删除' },
  ...{ day: '每天', week: '每周', month: '每月', year: '每年' },
};

export const toolInWords = (tool: string, locale: string): string =>
  inLanguage(locale, ...(TOOLS[tool] ?? [tool, tool]));

/** Each given argument with its value. */
export function fieldsInWords(args: object, locale: string): string {
  const given = Object.entries(args).filter(([field, value]) => value !== undefined && field !== 'book');
  return commas(
    locale,
    given.map(([field, value]) => `${labelOf(field, locale)} ${valueInWords(field, value, locale)}`),
  );
}

const labelOf = (field: string, locale: string): string =>
  inLanguage(
    locale,
    CHINESE_FIELDS[field] ?? field,
    field.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`),
  );

function valueInWords(field: string, value: unknown, locale: string): string {
  if (Array.isArray(value))
    return `(${semicolons(
      locale,
      value.map((each) => valueInWords(field, each, locale)),
    )})`;
  if (isRecord(value)) return fieldsInWords(value, locale);
  const isChoice = isChinese(locale) && ['type', 'action', 'every'].includes(field);
  return (isChoice && CHINESE_CHOICES[String(value)]) || String(value).replace(/\s+/g, ' ');
}
