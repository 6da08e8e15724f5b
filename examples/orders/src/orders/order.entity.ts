import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';

@Entity('orders')
export class Order {
  @PrimaryGeneratedColumn() id!: number;
  @Column() @Index() tenant!: string;
  @Column() sku!: string;
  @Column() quantity!: number;
  @Column() totalCents!: number;
  @Column({ default: false }) refunded!: boolean;
}

export const needsManager = ({ totalCents }: Order): boolean => totalCents > 10_000;

export const describeOrder = ({ id, quantity, sku, totalCents }: Order): string =>
  `order ${id} (${quantity} × ${sku}, $${(totalCents / 100).toFixed(2)})`;
