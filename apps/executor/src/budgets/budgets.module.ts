import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { RatesModule } from '../rates/rates.module.js';
import { BudgetTools } from './budget.tools.js';
import { Budgets } from './budgets.js';

@Module({ imports: [CallsModule, RatesModule], controllers: [BudgetTools], providers: [Budgets], exports: [Budgets] })
export class BudgetsModule {}
