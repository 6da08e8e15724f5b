import { Describe, IsInt, IsString, Matches, Max, MaxLength, Min } from 'tallyline/toolkit';

export class NoArguments {}

export class PlaceOrder {
  @Describe('As list_stock gives it.')
  @IsString()
  @Matches(/^[\w-]{1,50}$/)
  sku!: string;

  @IsInt()
  @Min(1)
  @Max(1000)
  quantity!: number;

  @Describe('Where it is to be sent.')
  @IsString()
  @Matches(/^[^\0]+$/, { message: 'address must be text' })
  @MaxLength(500)
  address!: string;
}

export class OneOrder {
  @Describe("The order's id.")
  @IsInt()
  @Min(1)
  @Max(2 ** 31 - 1)
  order!: number;
}
