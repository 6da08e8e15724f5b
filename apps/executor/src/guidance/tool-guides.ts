import type { ToolName } from '#ledger/api';
import type { Guide } from '#toolkit';
import { USUAL_CATEGORIES } from './own-names.js';

type ToolGuide = NonNullable<Guide['tools']>[string];

/** `_` is a space within a phrase. */
const words = (list: string): string[] => list.split(/\s+/).map((word) => word.replaceAll('_', ' '));

const CARD_DIGITS = words('账户 尾号 卡号 末四位 ending ending_with acct a/c');
const BALANCES = words('余额 结余 可用额度 额度 balance bal credit_limit available');
const ENTRY_AMOUNTS = ['amount', 'accountAmount', 'toAmount', 'splits.amount', 'splits.accountAmount'];
const PAYMENT = { amounts: ENTRY_AMOUNTS, notAfter: [...CARD_DIGITS, ...BALANCES] };

const ABOUT_ENTRIES = ['create_item', 'update_item', 'list_items'];
const CORRECTING = words(
  '改 不对 错了 应该是 其实是 那笔 这笔 change correct fix edit actually wrong should_be meant make_it',
);
const DELETING = words('删 去掉 不要了 重复 delete remove duplicate');
const OWING = words('借 欠 垫 押金 aa lent lend loan borrow owe split');
const REPEATING = words(
  '每月 每个月 每周 每天 每年 定期 分期 自动 订阅 every monthly weekly yearly recurring schedule instal',
);
const ACCOUNTS = ['@accounts', ...OWING, ...words('还了 还我 back repa')];
const CATEGORIES = ['@categories', ...words('分类 类别 归到 记到 算 categor under')];
const BOOK = words('账本 book');
const TAGS = words('# 标签 tag');
const EXCHANGED = words('折合 合人民币 换成 兑 exchang converted');
const COMPARING = words('比 compar than versus vs');
const AMOUNT_LIMITS = words('以上 以下 超过 大于 小于 低于 之间 over under above below between than');
const FILTER_CUES = {
  ...{ book: BOOK, tag: TAGS, account: ['@accounts'], minAmount: AMOUNT_LIMITS, maxAmount: AMOUNT_LIMITS },
  exclude: words(
    '除了 除去 不算 不含 不包括 以外 之外 去掉 except without exclud apart_from other_than besides not_counting but',
  ),
  member: words('自己 老婆 老公 爸 妈 他 她 myself wife husband partner mom dad he she'),
  currency: words('币 美元 日元 欧元 英镑 currenc dollar euro yen pound usd eur'),
};
const ADDED = words('添加 新增 加好 加上 加入 加到 保存 存好 存下 存入 提交 added saved');
const CREATED = [...ADDED, ...words('创建 created')];
const CHANGED = words('改 修改 更新 更正 updated changed corrected');
const SET = [...words('设置 设定 設置 設定 set'), ...CHANGED, ...ADDED];
const REMOVED = words('删 删除 移除 取消 deleted removed cancelled canceled');
const BUDGETS = words('预算 超支 budget');

/** An entry changes the user's names only where it creates a category. */
const isUsualCategory = ({ category, splits }: Record<string, unknown>): boolean =>
  !splits && (typeof category !== 'string' || USUAL_CATEGORIES.has(category));

/** When each tool is shown to a model, how its calls are checked, and how a reply says that it was done. */
export const TOOL_GUIDES: Partial<Record<ToolName, ToolGuide>> = {
  create_item: {
    core: true,
    fieldCues: {
      ...{ account: ACCOUNTS, toAccount: ACCOUNTS, accountAmount: EXCHANGED, toAmount: EXCHANGED },
      ...{ category: CATEGORIES, book: BOOK, tags: TAGS, remark: words('备注 note remark'), receipt: [] },
      sms: CARD_DIGITS,
      splits: words('其中 aa 平摊 垫 拆 split share including of_which'),
    },
    cues: words('记 买 花 付 收 record log add paid spent bought'),
    done: [
      ...ADDED,
      ...words('记 记录 记账 入账 登记 录入 booked recorded record logged log noted entered go_in save add'),
    ],
    checks: {
      ...PAYMENT,
      picture: 'receipt',
      compared: { amount: null, type: 'expense', account: null, toAccount: null },
      agreed: ['currency', 'date', 'book'],
    },
    keepsNames: isUsualCategory,
  },
  get_summary: {
    core: true,
    answers: true,
    fieldCues: {
      ...FILTER_CUES,
      ...{ compareMonth: COMPARING, compareStartDate: COMPARING, compareEndDate: COMPARING },
      ...{ year: words('年 year annual'), convertTo: words('折合 换算 convert'), search: [] },
      groupBy: words('每 按 各 趋势 哪 谁 排行 最多 daily monthly each per by trend top which who most'),
      average: words('均 average typical usually'),
    },
  },
  list_items: {
    cues: [
      ...words(
        '明细 列 记录 流水 清单 每笔 每一笔 哪些 哪笔 几笔 买了什么 买了啥 最贵 最大 上次 搜 找 list show entries transactions itemi search find which largest biggest last_time',
      ),
      ...CORRECTING,
      ...DELETING,
    ],
    follows: ['get_summary'],
    fieldCues: FILTER_CUES,
  },
  update_item: {
    cues: CORRECTING,
    done: CHANGED,
    follows: ABOUT_ENTRIES,
    checks: { ...PAYMENT, changes: true },
    keepsNames: isUsualCategory,
  },
  delete_item: { cues: DELETING, done: REMOVED, follows: ABOUT_ENTRIES, keepsNames: () => true },
  undo: {
    cues: words('撤销 撤回 恢复 undo redo revert restore take_back'),
    done: [...words('撤销 撤回 恢复 undone undid restored reverted'), ...REMOVED],
    follows: [...ABOUT_ENTRIES, 'import_bill'],
    checks: { changes: true },
  },
  list_changes: { cues: words('撤销 撤回 历史 操作 undo revert history changes'), follows: ['undo'] },
  move_items: {
    cues: words('移到 挪到 归到 归类 都改 全部改 批量 move recategori'),
    done: [...CHANGED, 'moved'],
    checks: { changes: true },
  },
  get_receipt: { cues: words('票据 小票 发票 凭证 receipt') },

  list_accounts: {
    cues: words('余额 还剩 还有多少 欠 资产 账户 要还 存款 balance owe worth accounts due how_much_is how_much_do'),
    answers: true,
  },
  edit_account: {
    cues: [...OWING, ...words('账户 张卡 新卡 默认 利率 interest_rate 账单日 还款日 account new_card')],
    done: [...CREATED, ...CHANGED, ...REMOVED],
    checks: { amounts: ['balance'], notAfter: CARD_DIGITS, changes: { action: ['update', 'archive', 'merge'] } },
  },
  set_balance: {
    cues: words('余额 还有 还剩 现在有 里有 balance has left'),
    done: [...SET, ...REMOVED],
    checks: { amounts: ['amount'], notAfter: CARD_DIGITS },
    keepsNames: () => true,
  },
  set_rate: { cues: words('汇率 rate'), done: SET, checks: { amounts: ['rate'] } },

  edit_schedule: {
    cues: REPEATING,
    follows: ['list_schedules'],
    done: [...words('安排 scheduled 创建 created 恢复 resumed'), ...SET, ...REMOVED],
    checks: {
      ...PAYMENT,
      amounts: [...ENTRY_AMOUNTS, 'total'],
      changes: { action: ['update', 'stop', 'resume', 'remove'] },
    },
  },
  list_schedules: { cues: words('定期 分期 自动 订阅 recurring schedule instal subscription upcoming') },
  set_budget: { cues: BUDGETS, done: [...SET, ...REMOVED], checks: { amounts: ['amount'] } },
  get_budgets: { cues: BUDGETS, answers: true },
  list_categories: { cues: words('分类 类别 categor') },
  edit_category: {
    cues: words('分类 类别 合并 改名 categor merge rename'),
    done: [...CREATED, ...CHANGED, ...REMOVED],
    checks: { changes: { action: ['rename', 'merge', 'delete'] } },
  },
  edit_book: {
    cues: words('账本 邀请 加入 共享 一起记 成员 book invit join share member'),
    done: [...CREATED, ...CHANGED, ...REMOVED],
  },
  list_books: { cues: words('账本 成员 book member') },
  import_bill: {
    cues: words('导入 账单文件 import csv xls xlsx ofx qif qfx pdf zip txt statement'),
    done: words('导入 imported'),
  },
  export_items: { cues: words('导出 下载 备份 export download excel csv spreadsheet beancount') },
  list_unsorted: {
    cues: words('整理 归类 未分类 sort categorise categorize uncategorised uncategorized'),
    follows: ['import_bill'],
  },
  list_reviews: {
    cues: words('核对 对账 重复 同一笔 review reconcil duplicate same_payment'),
    answers: true,
  },
  answer_review: {
    cues: words('核对 同一笔 两笔 review same_payment different_payment'),
    follows: ['list_reviews'],
    checks: { changes: true },
  },
  list_rules: { cues: words('规则 rule') },
  edit_rule: {
    cues: words('规则 以后都 rule always from_now_on'),
    follows: ['answer_review', 'list_rules'],
    checks: { changes: { action: ['remove', 'apply'] } },
  },
  sort_merchants: { follows: ['list_unsorted'], done: CHANGED },
};
