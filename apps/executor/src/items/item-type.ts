import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { inLanguage, IsIn } from '#toolkit';
import { ITEM_TYPES, type ItemType } from './item.js';

const CHINESE_TYPES = { expense: '支出', income: '收入', refund: '退款', transfer: '转账' };

export const typeInWords = (type: ItemType, locale: string): string => inLanguage(locale, CHINESE_TYPES[type], type);

/** Small models that are spoken to in Chinese translate the type, and go on doing so when they are refused. */
export const IsItemType = (): PropertyDecorator =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => ITEM_TYPES.find((type) => CHINESE_TYPES[type] === value) ?? value),
    IsIn(ITEM_TYPES),
  );
