import type { ImportBillArgs, ItemType } from '#ledger/api';
import {
  Describe,
  IsBoolean,
  IsIn,
  IsInt,
  IsObject,
  IsOptional,
  IsString,
  MaxLength,
  Min,
  Type,
  ValidateNested,
} from '#toolkit';
import { BookArgument, IsCurrencyCode, IsEntryType, IsId, IsList, IsText } from '../calls/fields.js';
import {
  type ColumnChoices,
  DATE_ORDERS,
  type DateOrder,
  DECIMAL_MARKS,
  type DecimalMark,
  SIGN_MEANINGS,
  type SignMeaning,
} from '#ledger/bills';

const LONGEST_NAME = 80;
const LONGEST_PASSWORD = 200;
/** More than a report lists. */
const MOST_CHOICES = 1000;

export class BillColumns implements ColumnChoices {
  @IsOptional() @IsText(LONGEST_NAME) date?: string;
  @IsOptional() @IsText(LONGEST_NAME) amount?: string;
  @IsOptional() @IsText(LONGEST_NAME) debit?: string;
  @IsOptional() @IsText(LONGEST_NAME) credit?: string;
  @IsOptional() @IsText(LONGEST_NAME) direction?: string;
  @IsOptional() @IsText(LONGEST_NAME) description?: string;
}

export class AccountChoice {
  @IsString() @MaxLength(LONGEST_NAME) named!: string;
  @IsId() account!: string;
}

export class RowType {
  @IsInt() @Min(1) row!: number;
  @IsEntryType() type!: ItemType;
}

export class ImportBill extends BookArgument implements ImportBillArgs {
  @Describe("The attached file's id.")
  @IsId()
  fileId!: string;

  @Describe('True only reports what would be imported.')
  @IsOptional()
  @IsBoolean()
  dryRun?: boolean;

  @Describe('The account that the bill is of.')
  @IsOptional()
  @IsId()
  account?: string;

  @IsOptional()
  @IsList(MOST_CHOICES)
  @ValidateNested({ each: true })
  @Type(() => AccountChoice)
  accounts?: AccountChoice[];

  @Describe('For rows that match existing entries. Default keep; merge counts each pair once.')
  @IsOptional()
  @IsIn(['keep', 'merge'])
  onMatch?: 'keep' | 'merge';

  @Describe('Merges only these rows.')
  @IsOptional()
  @IsList(MOST_CHOICES)
  @IsInt({ each: true })
  mergeRows?: number[];

  @IsOptional() @IsList(MOST_CHOICES) @ValidateNested({ each: true }) @Type(() => RowType) rowTypes?: RowType[];
  @IsOptional() @IsString() @MaxLength(LONGEST_PASSWORD) password?: string;
  @IsOptional() @IsIn(DATE_ORDERS) dateOrder?: DateOrder;
  @IsOptional() @IsIn(DECIMAL_MARKS) decimalMark?: DecimalMark;
  @IsOptional() @IsIn(SIGN_MEANINGS) positiveIs?: SignMeaning;
  @IsOptional() @IsCurrencyCode() currency?: string;
  @IsOptional() @IsText(LONGEST_NAME) encoding?: string;
  @IsOptional() @IsText(LONGEST_NAME) sheet?: string;

  @Describe('Column names, or numbers from 1.')
  @IsOptional()
  @IsObject()
  @ValidateNested()
  @Type(() => BillColumns)
  columns?: BillColumns;
}
