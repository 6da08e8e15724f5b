import { MAX_REMARK_LENGTH, MAX_TITLE_LENGTH } from '#ledger/bills';
import type { ClearedField, CreateItemArgs, UpdateItemArgs } from '#ledger/api';
import { Describe, Grounded, IsBoolean, IsIn, IsNumber, IsOptional } from '#toolkit';
import { ContentArguments } from '../calls/content-arguments.js';
import { IsBookDay, IsId, IsList, IsText } from '../calls/fields.js';

const CLEARED: ClearedField[] = ['account', 'toAccount', 'splits', 'tags', 'receipt'];

export class CreateItem extends ContentArguments implements CreateItemArgs {
  @Describe('Above zero, in yuan, dollars and so on, not cents.')
  @IsNumber()
  @Grounded('amount')
  amount!: number;

  @Describe("What it was for, in the user's own few words.")
  @IsText(MAX_TITLE_LENGTH)
  title!: string;

  @Describe('YYYY-MM-DD. Leave out for today.')
  @IsOptional()
  @IsBookDay()
  @Grounded('day')
  date?: string;

  @Describe("An attached file's id.")
  @IsOptional()
  @IsId()
  receipt?: string;

  @Describe("A pasted bank message's whole text.")
  @IsOptional()
  @IsText(MAX_REMARK_LENGTH)
  sms?: string;
}

export class UpdateItem extends ContentArguments implements UpdateItemArgs {
  @Describe("The entry's id, from an earlier result or list_items.")
  @IsId()
  id!: string;

  @IsOptional() @IsNumber() amount?: number;
  @IsOptional() @IsText(MAX_TITLE_LENGTH) title?: string;

  @Describe('YYYY-MM-DD. Only to move the entry to another day.')
  @IsOptional()
  @IsBookDay()
  date?: string;

  @IsOptional() @IsId() receipt?: string;

  @Describe('Fields to take off the entry.')
  @IsOptional()
  @IsList(CLEARED.length)
  @IsIn(CLEARED, { each: true })
  clear?: ClearedField[];

  @Describe('True parts an entry that has several sides: they are different payments.')
  @IsOptional()
  @IsBoolean()
  separate?: boolean;
}
