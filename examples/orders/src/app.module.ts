import { Module } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import pg from 'pg';
import { TransactionPool } from 'tallyline-toolkit';
import { AssistantModule } from './assistant/assistant.module.js';
import { AuthModule } from './auth/auth.module.js';
import { DemoData } from './demo-data.js';
import { OrdersModule } from './orders/orders.module.js';
import { setting } from './setting.js';

@Module({
  imports: [
    TypeOrmModule.forRoot({
      type: 'postgres',
      url: setting('DATABASE_URL'),
      driver: { ...pg, Pool: TransactionPool },
      autoLoadEntities: true,
      // Makes the tables. An app with data to keep has migrations instead.
      synchronize: true,
    }),
    AuthModule,
    OrdersModule,
    AssistantModule,
  ],
  providers: [DemoData],
})
export class AppModule {}
