import { Module } from '@nestjs/common';
import { RunsModule } from '../runs/runs.module.js';
import { ConversationsController } from './conversations.controller.js';
import { Conversations } from './conversations.js';

@Module({ imports: [RunsModule], controllers: [ConversationsController], providers: [Conversations] })
export class ConversationsModule {}
