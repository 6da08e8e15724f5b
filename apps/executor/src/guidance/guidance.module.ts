import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { SchedulesModule } from '../schedules/schedules.module.js';
import { Drafts } from './drafts.js';
import { OwnNames } from './own-names.js';

@Module({ imports: [CallsModule, SchedulesModule], controllers: [Drafts, OwnNames] })
export class GuidanceModule {}
