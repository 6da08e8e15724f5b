import type { AccountKind, EditAccountArgs, ListAccountItemsArgs, ListAccountsArgs, SetBalanceArgs } from '#ledger/api';
import {
  Describe,
  Grounded,
  IsBoolean,
  IsIn,
  IsInt,
  IsNumber,
  IsOptional,
  IsString,
  Matches,
  Max,
  Min,
} from '#toolkit';
import {
  BookArgument,
  IsBookDay,
  IsCurrencyCode,
  IsId,
  IsList,
  IsName,
  IsPageNum,
  IsPageSize,
} from '../calls/fields.js';
import { ACCOUNT_KINDS } from '../core/book/accounts.js';

export const MAX_ALIASES = 20;
export const MAX_INTEREST_RATE = 100;
const MAX_MONTHS = 120;
const ACTIONS = ['add', 'update', 'archive', 'merge'] as const;
const CLEARED = ['owner', 'last4', 'number', 'holder'] as const;

export class EditAccount extends BookArgument implements EditAccountArgs {
  @IsIn(ACTIONS) action!: (typeof ACTIONS)[number];
  @IsName() name!: string;

  @Describe('Needed to add. card is a credit card; a debit card is bank. person is someone who owes or is owed.')
  @IsOptional()
  @IsIn(ACCOUNT_KINDS)
  kind?: AccountKind;

  @Describe('The new name, or the account to merge into.')
  @IsOptional()
  @IsName()
  to?: string;

  @IsOptional() @IsCurrencyCode() currency?: string;

  @Describe("To add: today's balance, negative if the user owes it.")
  @IsOptional()
  @IsNumber()
  balance?: number;

  @IsOptional() @IsList(MAX_ALIASES) @IsName(true) aliases?: string[];

  @IsOptional()
  @IsString()
  @Matches(/^[0-9]{4}$/, { message: '$property must be four digits' })
  last4?: string;

  @Describe('The whole account number, only if the user gives it.')
  @IsOptional()
  @IsString()
  @Matches(/^[A-Za-z0-9][A-Za-z0-9 -]{4,49}$/, { message: '$property must be 5 to 50 digits or letters' })
  number?: string;

  @Describe("The name on a wallet's bills.")
  @IsOptional()
  @IsName()
  holder?: string;

  @Describe("In a shared book: whose it is, if not the user's. Clear it for a joint account.")
  @IsOptional()
  @IsId()
  owner?: string;

  @IsOptional() @IsBoolean() isDefault?: boolean;
  @IsOptional() @IsInt() @Min(0) @Max(31) statementDay?: number;
  @IsOptional() @IsInt() @Min(0) @Max(31) dueDay?: number;

  @Describe("A loan's, in percent a year.")
  @IsOptional()
  @IsNumber()
  @Min(0)
  @Max(MAX_INTEREST_RATE)
  interestRate?: number;

  @Describe('False brings an archived account back.')
  @IsOptional()
  @IsBoolean()
  archived?: boolean;

  @Describe('Fields to take off.')
  @IsOptional()
  @IsList(CLEARED.length)
  @IsIn(CLEARED, { each: true })
  clear?: (typeof CLEARED)[number][];

  @Describe('To merge: both are one real account, so their balances are not added.')
  @IsOptional()
  @IsBoolean()
  duplicate?: boolean;
}

export class SetBalance extends BookArgument implements SetBalanceArgs {
  @IsName() account!: string;

  @Describe('Negative if the user owes it, as on a credit card.')
  @IsOptional()
  @IsNumber()
  @Grounded('amount')
  amount?: number;

  @Describe('Instead of amount: takes away the balance that was stated for date.')
  @IsOptional()
  @IsBoolean()
  remove?: boolean;

  @Describe('YYYY-MM-DD. Leave out for today.')
  @IsOptional()
  @IsBookDay()
  @Grounded('day')
  date?: string;
}

export class ListAccounts extends BookArgument implements ListAccountsArgs {
  @Describe('Only this account or person, with its stated balances.')
  @IsOptional()
  @IsName()
  account?: string;

  @Describe('YYYY-MM-DD. Leave out for today.')
  @IsOptional()
  @IsBookDay()
  date?: string;

  @IsOptional() @IsCurrencyCode() convertTo?: string;
  @IsOptional() @IsBoolean() includeArchived?: boolean;

  @Describe('Also give net worth over so many months.')
  @IsOptional()
  @IsInt()
  @Min(1)
  @Max(MAX_MONTHS)
  months?: number;
}

export class ListAccountItems extends BookArgument implements ListAccountItemsArgs {
  @IsName() account!: string;
  @IsPageNum() pageNum?: number;
  @IsPageSize() pageSize?: number;
}
