import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('products')
export class Product {
  @PrimaryColumn() tenant!: string;
  @PrimaryColumn() sku!: string;
  @Column() priceCents!: number;
  @Column() stock!: number;
}
