import { Describe, Grounded, IsDay, IsNumber, IsOptional, IsString, MaxLength } from '#toolkit';
import { IsCategory, IsCurrencyCode, IsId, IsItemType, IsText } from '../ledger/fields.js';
import { type ItemType, LONGEST_REMARK, LONGEST_TITLE } from './item.js';

export class CreateItem {
  @Describe("A usual category, or the user's own. An unknown name makes a new one.")
  @IsCategory()
  category!: string;

  @Describe('Above zero, in yuan, dollars and so on, not cents.')
  @IsNumber()
  @Grounded('amount')
  amount!: number;

  @Describe("What it was for, in the user's own few words.")
  @IsText(LONGEST_TITLE)
  title!: string;

  @Describe('YYYY-MM-DD. Leave out for today.')
  @IsOptional()
  @IsDay()
  @Grounded('day')
  date?: string;

  @Describe(
    "Default expense. income: money received or earned. refund: money back for a purchase. transfer: between the user's own accounts.",
  )
  @IsOptional()
  @IsItemType()
  type?: ItemType;

  @Describe('ISO 4217 code. Leave out unless the user names a currency.')
  @IsOptional()
  @IsCurrencyCode()
  currency?: string;

  @Describe('A note, if the user gave one.')
  @IsOptional()
  @IsString()
  @MaxLength(LONGEST_REMARK)
  remark?: string;
}

export class ItemId {
  @Describe("The entry's id, from an earlier result or list_items.")
  @IsId()
  id!: string;
}

export class UpdateItem extends ItemId {
  @IsOptional() @IsNumber() amount?: number;
  @IsOptional() @IsCategory() category?: string;
  @IsOptional() @IsText(LONGEST_TITLE) title?: string;

  @Describe('YYYY-MM-DD. Only to move the entry to another day.')
  @IsOptional()
  @IsDay()
  date?: string;

  @IsOptional() @IsItemType() type?: ItemType;
  @IsOptional() @IsCurrencyCode() currency?: string;
  @IsOptional() @IsString() @MaxLength(LONGEST_REMARK) remark?: string;
}
