import { Module } from '@nestjs/common';
import { TallylineModule, TransactionPool } from 'tallyline-toolkit';
import { OrdersModule } from '../orders/orders.module.js';
import { setting } from '../setting.js';
import { OrderTools } from './order.tools.js';
import { standIn } from './stand-in.js';
import { TokenController } from './token.controller.js';

const pool = new TransactionPool({ connectionString: setting('DATABASE_URL') });

@Module({
  imports: [OrdersModule, TallylineModule.forRoot({ name: 'shop', postgres: { pool }, standIn })],
  controllers: [TokenController],
  providers: [OrderTools],
})
export class AssistantModule {}
