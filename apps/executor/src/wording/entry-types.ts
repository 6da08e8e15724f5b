// Each export's worker loads this file, so it must not import the toolkit.
import { inLanguage } from '#contracts';
import type { ItemType } from '#ledger/api';

export const ENTRY_TYPES = ['expense', 'income', 'refund', 'transfer'] as const satisfies ItemType[];

export const CHINESE_TYPES = { expense: '支出', income: '收入', refund: '退款', transfer: '转账' };

export const typeInWords = (type: ItemType, locale: string): string => inLanguage(locale, CHINESE_TYPES[type], type);
