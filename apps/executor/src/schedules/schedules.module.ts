import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { BalancesModule } from '../balances/balances.module.js';
import { CallsModule } from '../calls/calls.module.js';
import { MatchingModule } from '../matching/matching.module.js';
import { Occurrences } from './occurrences.js';
import { ScheduleListTools } from './schedule-list.tools.js';
import { ScheduleTimer } from './schedule-timer.js';
import { ScheduleTools } from './schedule.tools.js';
import { SCHEDULE, Schedules, scheduleSchema } from './schedules.js';

@Module({
  imports: [
    BalancesModule,
    CallsModule,
    MatchingModule,
    MongooseModule.forFeature([{ name: SCHEDULE, schema: scheduleSchema }]),
  ],
  controllers: [ScheduleTools, ScheduleListTools],
  providers: [Schedules, Occurrences, ScheduleTimer],
  exports: [Schedules],
})
export class SchedulesModule {}
