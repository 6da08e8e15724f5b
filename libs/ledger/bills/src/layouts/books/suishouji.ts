import type { KnownLayout } from '../layout.js';

const SUBCATEGORY = '子类别|子分类|二级分类';
/** The present workbook has a sheet for each type, and names this column after it. */
const ACCOUNT = '账户|账户1|支出账户|收入账户|转出账户';

/** The app writes a transfer as two rows with one 关联Id, and a workbook as one. A change of balance is a difference. */
export const SUISHOUJI: KnownLayout = {
  name: { zh: '随手记', en: 'Suishouji' },
  headings: ['交易类型', '日期', ACCOUNT, `${SUBCATEGORY}|转入账户|账户2`, '成员|项目|关联Id|商家|子类别|子分类'],
  family: 'book',
  currency: 'CNY',
  columns: { category: [SUBCATEGORY, '类别|分类|一级分类'], description: [], tags: ['项目', '成员'] },
  wasMisread: true,
  rules: [
    { when: { 交易类型: /^(?:余额变更|债权变更|转入)$/ }, type: 'transfer', flow: 'in' },
    { when: { 交易类型: /^(?:负债变更|转出|转账)$/ }, type: 'transfer', flow: 'out' },
    { when: { 交易类型: /^转[入出]$/ }, half: '{关联Id}' },
    { when: { 交易类型: /^转账$/ }, other: '{账户2|转入账户}' },
    { when: { 交易类型: /^支出$/ }, type: 'expense', flow: 'out' },
    { when: { 交易类型: /^收入$/ }, type: 'income', flow: 'in' },
    { when: { [ACCOUNT]: /./ }, account: `{${ACCOUNT}}` },
  ],
  sample: {
    text: `
随手记导出文件(headers:v5;sample)
交易类型,日期,类别,子类别,项目,账户,账户币种,金额,成员,商家,备注,关联Id
余额变更,2026-03-01 08:00:00,,,,工资卡,CNY,900.00,,,,
负债变更,2026-03-01 08:01:00,,,,信用卡,CNY,70.00,,,,
支出,2026-03-02 12:00:00,食品酒水,早午晚餐,出差,信用卡,CNY,26.00,,面馆,,
转出,2026-03-03 09:00:00,,,,工资卡,CNY,96.00,,,,k1
转入,2026-03-03 09:00:00,,,,信用卡,CNY,96.00,,,,k1`,
    gives: ['transfer 900 工资卡 <', 'transfer 70 信用卡 >', 'expense 26 信用卡', 'transfer 96 工资卡 > 信用卡'],
  },
};
