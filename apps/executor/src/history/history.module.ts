import { Module } from '#toolkit';
import { CallsModule } from '../calls/calls.module.js';
import { MatchingModule } from '../matching/matching.module.js';
import { HistoryTools } from './history.tools.js';
import { UndoTargets } from './undo-targets.js';
import { UndoTools } from './undo.tools.js';

@Module({ imports: [CallsModule, MatchingModule], controllers: [UndoTools, HistoryTools], providers: [UndoTargets] })
export class HistoryModule {}
