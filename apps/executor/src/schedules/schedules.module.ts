import { MongooseModule } from '@nestjs/mongoose';
import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { MatchingModule } from '../matching/matching.module.js';
import { ScheduleTimer } from './schedule-timer.js';
import { ScheduleTools } from './schedule.tools.js';
import { SCHEDULE, Schedules, scheduleSchema } from './schedules.js';

@Module({
  imports: [CallsModule, MatchingModule, MongooseModule.forFeature([{ name: SCHEDULE, schema: scheduleSchema }])],
  controllers: [ScheduleTools],
  providers: [Schedules, ScheduleTimer],
  exports: [Schedules],
})
export class SchedulesModule {}
