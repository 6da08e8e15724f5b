import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('accounts')
export class Account {
  @PrimaryColumn() login!: string;
  @Column() tenant!: string;
  @Column('text') role!: 'clerk' | 'manager';
  @Column({ select: false }) passwordHash!: string;
}
