import { applyDecorators } from '@nestjs/common';
import { Transform } from 'class-transformer';
import type { InBook, Page } from '#ledger/api';
import { isCurrency, MoneyError, toMinor } from '#ledger/money';
import * as toolkit from '#toolkit';
import { MAX_NAME_LENGTH, tidyName } from '../core/book/names.js';
import { CHINESE_TYPES, ENTRY_TYPES } from '../wording/entry-types.js';
import { invalid } from '../wording/refusals.js';

const { ArrayMaxSize, Describe, IsArray, IsDay, IsIn, IsInt, IsOptional, IsString, Max, MaxLength, Min } = toolkit;
const { MinLength, Types, ValidateBy } = toolkit;

export const MAX_PAGE_SIZE = 200;
const USUAL_PAGE = 15;
const LAST_PAGE = 1_000_000;
export const FIRST_DAY = '1900-01-01';
export const LAST_DAY = '2199-12-31';

const tidied = (tidy: (text: string) => string): PropertyDecorator => {
  const one = (value: unknown): unknown => (typeof value === 'string' ? tidy(value.trim().toWellFormed()) : value);
  return Transform(({ value }: { value: unknown }) => (Array.isArray(value) ? value.map(one) : one(value)));
};

/** Text that is not blank, without the spaces around it. With `each`, for the items of a list. */
export const IsText = (longest: number, each = false): PropertyDecorator =>
  applyDecorators(
    tidied((text) => text),
    IsString({ each }),
    MinLength(1, { each, message: '$property must not be empty' }),
    MaxLength(longest, { each }),
  );

export const IsName = (each = false): PropertyDecorator =>
  applyDecorators(IsText(MAX_NAME_LENGTH, each), tidied(tidyName));

export const IsList = (longest: number): PropertyDecorator => applyDecorators(IsArray(), ArrayMaxSize(longest));

/** People write a tag with or without its #. */
export const IsTag = (each = false): PropertyDecorator =>
  applyDecorators(
    IsName(each),
    tidied((tag) => tag.replace(/^[#＃\s]+/, '')),
  );

/** Its shape is not checked, since a malformed id is as unknown as any other. */
export const IsId = (each = false): PropertyDecorator => IsText(200, each);

/** A day on which something happened. One far from now is a mistyped year. */
export const IsBookDay = (): PropertyDecorator =>
  applyDecorators(
    IsDay(),
    ValidateBy({
      name: 'isBookDay',
      validator: {
        validate: (day) => typeof day !== 'string' || !/^\d{4}-/.test(day) || (day >= FIRST_DAY && day <= LAST_DAY),
        defaultMessage: () => `$property must be from ${FIRST_DAY} to ${LAST_DAY}`,
      },
    }),
  );

/** In any case. Whether it is a currency is checked with the amount, in the user's language. */
export const IsCurrencyCode = (): PropertyDecorator =>
  applyDecorators(
    IsText(20),
    tidied((code) => code.toUpperCase().replace(/^RMB$/, 'CNY')),
  );

/** Small models that are spoken to in Chinese translate the type, and go on doing so when they are refused. */
export const IsEntryType = (): PropertyDecorator =>
  applyDecorators(
    Transform(({ value }: { value: unknown }) => ENTRY_TYPES.find((type) => CHINESE_TYPES[type] === value) ?? value),
    IsIn(ENTRY_TYPES),
  );

export const IsPageNum = (): PropertyDecorator =>
  applyDecorators(IsOptional(), IsInt(), Min(1), Max(LAST_PAGE), Describe('From 1.'));

export const IsPageSize = (): PropertyDecorator =>
  applyDecorators(IsOptional(), IsInt(), Min(1), Max(MAX_PAGE_SIZE), Describe(`Default ${USUAL_PAGE}.`));

/** What every tool's arguments extend. */
export class BookArgument implements InBook {
  @Describe('Only if the user names a book.')
  @IsOptional()
  @IsId()
  book?: string;
}

export const objectIdOf = (id: string): toolkit.Types.ObjectId | null =>
  /^[0-9a-f]{24}$/i.test(id) ? new Types.ObjectId(id) : null;

export const pageOf = ({ pageNum = 1, pageSize = USUAL_PAGE }: Partial<Page>): Page => ({ pageNum, pageSize });

export const noneGiven = (fields: object): boolean => Object.values(fields).every((value) => value === undefined);

/** An argument in minor units, or a refusal that names it. */
export function minorOf(field: string, amount: number, currency: string, locale: string): number {
  try {
    return toMinor(amount, currency);
  } catch (error) {
    if (!(error instanceof MoneyError)) throw error;
    const [name, cause] = [error.fault === 'unknown_currency' ? 'currency' : field, error.messageIn(locale)];
    throw invalid(locale, `${name}：${cause}`, `${name}: ${cause}`);
  }
}

export function checkCurrency(field: string, currency: string | undefined, locale: string): void {
  if (currency === undefined || isCurrency(currency)) return;
  throw invalid(
    locale,
    `${field}：${currency} 不是 ISO 4217 货币代码（如 CNY、USD）。`,
    `${field}: ${currency} is not an ISO 4217 currency code, such as CNY or USD.`,
  );
}

/** Refuses arguments that an action does not take, since dropping one in silence would look like success. */
export function refuseOthers(args: object, taken: string[], action: string, locale: string): void {
  const given = Object.entries(args).flatMap(([name, value]) => (value === undefined ? [] : name));
  const others = given.filter((name) => !['action', 'book', ...taken].includes(name)).join(', ');
  if (others) throw invalid(locale, `${action} 不接受 ${others}。`, `${action} does not take ${others}.`);
}

export function required<Value>(field: string, value: Value | undefined, locale: string): Value {
  if (value === undefined) throw invalid(locale, `缺少 ${field}。`, `${field} is required.`);
  return value;
}
