import { IsInt, Matches, Max, Min } from 'class-validator';

export class PlaceOrderDto {
  @Matches(/^[\w-]{1,50}$/) sku!: string;
  @IsInt() @Min(1) @Max(1000) quantity!: number;
}

export class RefundDto {
  @IsInt() @Min(1) @Max(2 ** 31 - 1) orderId!: number;
}
