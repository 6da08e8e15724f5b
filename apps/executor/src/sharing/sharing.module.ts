import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { ReceiptsModule } from '../receipts/receipts.module.js';
import { SchedulesModule } from '../schedules/schedules.module.js';
import { BookEdits } from './book-edits.js';
import { BookTools } from './book.tools.js';
import { Departures } from './departures.js';
import { NewcomerTools } from './newcomer.tools.js';

@Module({
  imports: [CallsModule, ReceiptsModule, SchedulesModule],
  controllers: [BookTools, NewcomerTools],
  providers: [BookEdits, Departures],
})
export class SharingModule {}
