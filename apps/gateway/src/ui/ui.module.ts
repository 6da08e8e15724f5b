import { Module } from '@nestjs/common';
import { CompletionsModule } from '../completions/completions.module.js';
import { LimitsModule } from '../limits/limits.module.js';
import { RunsModule } from '../runs/index.js';
import { UiChats } from './ui-chats.js';
import { UiController } from './ui.controller.js';

@Module({ imports: [CompletionsModule, LimitsModule, RunsModule], controllers: [UiController], providers: [UiChats] })
export class UiModule {}
