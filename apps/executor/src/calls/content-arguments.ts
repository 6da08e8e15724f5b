import { MAX_REMARK_LENGTH } from '#ledger/bills';
import type { ItemFields, ItemType, Split } from '#ledger/api';
import { applyDecorators } from '@nestjs/common';
import { Describe, IsNumber, IsObject, IsOptional, IsString, MaxLength, Type, ValidateNested } from '#toolkit';
import { BookArgument, IsCurrencyCode, IsEntryType, IsList, IsName, IsTag } from './fields.js';

export const MAX_SPLITS = 50;
export const MAX_TAGS = 20;

export class SplitArgument implements Split {
  @IsNumber() amount!: number;
  @IsOptional() @IsName() category?: string;
  @IsOptional() @IsName() account?: string;
  @IsOptional() @IsNumber() accountAmount?: number;
}

const IsSplits = (): PropertyDecorator =>
  applyDecorators(
    IsList(MAX_SPLITS),
    IsObject({ each: true }),
    ValidateNested({ each: true }),
    Type(() => SplitArgument),
  );

/** What entries and schedules both take. Each adds its amount and its title, which only some tools require. */
export class ContentArguments extends BookArgument implements ItemFields {
  @Describe('Default expense. refund: money back for a purchase. transfer: between accounts, or lent or repaid.')
  @IsOptional()
  @IsEntryType()
  type?: ItemType;

  @Describe('ISO 4217, only if the user names one.')
  @IsOptional()
  @IsCurrencyCode()
  currency?: string;

  @Describe("What paid or received, or a transfer's source. Only if named.")
  @IsOptional()
  @IsName()
  account?: string;

  @Describe('Where a transfer went.')
  @IsOptional()
  @IsName()
  toAccount?: string;

  @Describe("Shares that add up to amount, each a category's or owed by an account.")
  @IsOptional()
  @IsSplits()
  splits?: SplitArgument[];

  @Describe('An unknown name makes a new one.')
  @IsOptional()
  @IsName()
  category?: string;

  @Describe("In account's currency, if another.")
  @IsOptional()
  @IsNumber()
  accountAmount?: number;

  @Describe("In toAccount's currency, if another.")
  @IsOptional()
  @IsNumber()
  toAmount?: number;

  @IsOptional() @IsList(MAX_TAGS) @IsTag(true) tags?: string[];
  @IsOptional() @IsString() @MaxLength(MAX_REMARK_LENGTH) remark?: string;
}
