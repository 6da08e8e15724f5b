import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import { Describe, IsIn, IsInt, IsOptional, IsString, Max, MaxLength, Min, MinLength, Types } from '#toolkit';
import { LONGEST_CATEGORY_NAME, tidyName } from '../categories/categories.js';
import { CHINESE_TYPES } from '../items/item-type.js';
import { ITEM_TYPES } from '../items/item.js';

const LARGEST_PAGE = 200;
const USUAL_PAGE = 15;
const LAST_PAGE = 1_000_000;

const tidied = (tidy: (text: string) => string): PropertyDecorator =>
  Transform(({ value }: { value: unknown }) => (typeof value === 'string' ? tidy(value.trim().toWellFormed()) : value));

/** Text that is not blank, without the spaces around it. */
export const IsText = (longest: number): PropertyDecorator =>
  applyDecorators(
    tidied((text) => text),
    IsString(),
    MinLength(1, { message: '$property must not be empty' }),
    MaxLength(longest),
  );

export const IsCategory = (): PropertyDecorator => applyDecorators(IsText(LONGEST_CATEGORY_NAME), tidied(tidyName));

/** Its shape is not checked, since a malformed id is as unknown as any other. */
export const IsId = (): PropertyDecorator => IsText(200);

/** In any case. Whether it is a currency is checked with the amount, in the user's language. */
export const IsCurrencyCode = (): PropertyDecorator =>
  applyDecorators(
    IsText(20),
    tidied((code) => code.toUpperCase().replace(/^RMB$/, 'CNY')),
  );

/** Small models that are spoken to in Chinese translate the type, and go on doing so when they are refused. */
export const IsItemType = (): PropertyDecorator =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => ITEM_TYPES.find((type) => CHINESE_TYPES[type] === value) ?? value),
    IsIn(ITEM_TYPES),
  );

export const objectIdOf = (id: string): Types.ObjectId | null =>
  /^[0-9a-f]{24}$/i.test(id) ? new Types.ObjectId(id) : null;

export const IsPageNum = (): PropertyDecorator =>
  applyDecorators(IsOptional(), IsInt(), Min(1), Max(LAST_PAGE), Describe('From 1.'));

export const IsPageSize = (): PropertyDecorator =>
  applyDecorators(IsOptional(), IsInt(), Min(1), Max(LARGEST_PAGE), Describe(`Default ${USUAL_PAGE}.`));

export interface Page {
  pageNum: number;
  pageSize: number;
}

export const pageOf = ({ pageNum = 1, pageSize = USUAL_PAGE }: Partial<Page>): Page => ({ pageNum, pageSize });

export const rowsBefore = ({ pageNum, pageSize }: Page): number => (pageNum - 1) * pageSize;
