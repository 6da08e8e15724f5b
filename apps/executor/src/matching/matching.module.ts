import { Module } from '#toolkit';
import { CoreModule } from '../core/core.module.js';
import { Reconciler } from './reconciler.js';

@Module({ imports: [CoreModule], providers: [Reconciler], exports: [Reconciler] })
export class MatchingModule {}
