import { Body, Controller, ForbiddenException, Get, Post, UseGuards } from '@nestjs/common';
import { Account } from '../auth/account.entity.js';
import { LoggedIn, LoginGuard } from '../auth/login.guard.js';
import { PlaceOrderDto, RefundDto } from './order.dto.js';
import { needsManager, type Order } from './order.entity.js';
import { OrdersService } from './orders.service.js';

@Controller('api')
@UseGuards(LoginGuard)
export class OrdersController {
  constructor(private readonly orders: OrdersService) {}

  @Get('overview')
  overview(@LoggedIn() { tenant }: Account): Promise<object> {
    return this.orders.overview(tenant);
  }

  @Post('orders')
  place(@LoggedIn() { tenant }: Account, @Body() order: PlaceOrderDto): Promise<Order> {
    return this.orders.place(tenant, order);
  }

  @Post('refunds')
  async refund(@LoggedIn() { tenant, role }: Account, @Body() { orderId }: RefundDto): Promise<Order> {
    if (role !== 'manager' && needsManager(await this.orders.get(tenant, orderId))) {
      throw new ForbiddenException('Only a manager may refund this much.');
    }
    return this.orders.refund(tenant, orderId);
  }
}
