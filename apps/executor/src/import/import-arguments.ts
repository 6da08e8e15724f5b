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

const MAX_NAME_LENGTH = 80;
const MAX_PASSWORD_LENGTH = 200;
/** More than a report lists. */
const MAX_CHOICES = 1000;

export class BillColumns implements ColumnChoices {
  @IsOptional() @IsText(MAX_NAME_LENGTH) date?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) amount?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) debit?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) credit?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) direction?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) description?: string;
}

export class AccountChoice {
  @IsString() @MaxLength(MAX_NAME_LENGTH) named!: string;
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
  @IsList(MAX_CHOICES)
  @ValidateNested({ each: true })
  @Type(() => AccountChoice)
  accounts?: AccountChoice[];

  @Describe('For rows that match existing entries. Default auto; keep counts both; merge counts each pair once.')
  @IsOptional()
  @IsIn(['auto', 'keep', 'merge'])
  onMatch?: 'auto' | 'keep' | 'merge';

  @Describe('Merges only these rows.')
  @IsOptional()
  @IsList(MAX_CHOICES)
  @IsInt({ each: true })
  mergeRows?: number[];

  @IsOptional() @IsList(MAX_CHOICES) @IsInt({ each: true }) keepRows?: number[];
  @IsOptional() @IsBoolean() acceptUnproven?: boolean;

  @IsOptional() @IsList(MAX_CHOICES) @ValidateNested({ each: true }) @Type(() => RowType) rowTypes?: RowType[];
  @IsOptional() @IsString() @MaxLength(MAX_PASSWORD_LENGTH) password?: string;
  @IsOptional() @IsIn(DATE_ORDERS) dateOrder?: DateOrder;
  @IsOptional() @IsIn(DECIMAL_MARKS) decimalMark?: DecimalMark;
  @IsOptional() @IsIn(SIGN_MEANINGS) positiveIs?: SignMeaning;
  @IsOptional() @IsCurrencyCode() currency?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) encoding?: string;
  @IsOptional() @IsText(MAX_NAME_LENGTH) sheet?: string;

  @Describe('Column names, or numbers from 1.')
  @IsOptional()
  @IsObject()
  @ValidateNested()
  @Type(() => BillColumns)
  columns?: BillColumns;
}
