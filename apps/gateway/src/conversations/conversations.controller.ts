import { Controller, Delete, Get, HttpCode, Param, Query } from '@nestjs/common';
import {
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiProperty,
  ApiPropertyOptional,
  ApiTags,
} from '@nestjs/swagger';
import { BoundKeysToo, Caller, ForUsers } from '../auth/access.js';
import { Page, pageOf, PageQuery } from '../http/paging.js';
import { type Conversation, Runs, RunView, viewOfRun } from '../runs/index.js';
import { timeOfId } from '../stores/new-id.js';
import type { Principal } from '../users/principal.js';

class ConversationView {
  @ApiProperty() id!: string;
  @ApiPropertyOptional({ description: 'Its id in `/v1/ui/chat`, if it began there.' }) chatId?: string;
  @ApiProperty({ description: 'The start of its first message.' }) title!: string;
  @ApiProperty({ format: 'date-time' }) createdAt!: string;
  @ApiProperty({ format: 'date-time', description: 'When its latest message came.' }) updatedAt!: string;
}

class ConversationPage extends Page {
  @ApiProperty({ type: [ConversationView] }) conversations!: ConversationView[];
}

class RunPage extends Page {
  @ApiProperty({ type: [RunView] }) runs!: RunView[];
}

@ApiTags('conversations')
@ForUsers()
@Controller('v1/conversations')
export class ConversationsController {
  constructor(private readonly runs: Runs) {}

  @Get()
  @BoundKeysToo()
  @ApiOperation({ summary: 'List conversations, the most recently used first' })
  @ApiOkResponse({ type: ConversationPage })
  async listConversations(@Caller() user: Principal, @Query() { cursor, limit }: PageQuery): Promise<ConversationPage> {
    const { rows, nextCursor } = pageOf(
      await this.runs.conversationsOf(user, cursor, limit + 1),
      limit,
      (row) => row.latestRunId,
    );
    return { conversations: rows.map(viewOf), nextCursor };
  }

  @Get(':id')
  @BoundKeysToo()
  @ApiOperation({ summary: 'Get a conversation' })
  @ApiOkResponse({ type: ConversationView })
  async getConversation(@Caller() user: Principal, @Param('id') id: string): Promise<ConversationView> {
    return viewOf(await this.runs.conversation(user, id));
  }

  @Get(':id/runs')
  @BoundKeysToo()
  @ApiOperation({
    summary: "List a conversation's runs, unfinished ones included",
    description:
      'The first page holds the latest runs, and `nextCursor` leads to earlier ones. Within a page they are in the order of the chat.',
  })
  @ApiOkResponse({ type: RunPage })
  async listRuns(
    @Caller() user: Principal,
    @Param('id') id: string,
    @Query() { cursor, limit }: PageQuery,
  ): Promise<RunPage> {
    const conversation = await this.runs.conversation(user, id);
    const runs = (await this.runs.runsIn(conversation, cursor ? parseInt(cursor, 16) : Infinity, limit)).reverse();
    const earliest = runs[0]?.seq ?? 1;
    return { runs: runs.map(viewOfRun), nextCursor: earliest > 1 ? earliest.toString(16) : null };
  }

  @Delete(':id')
  @BoundKeysToo()
  @HttpCode(204)
  @ApiOperation({ summary: 'Delete a conversation' })
  @ApiNoContentResponse({ description: 'Its runs are stopped and forgotten. What they wrote stays.' })
  async deleteConversation(@Caller() user: Principal, @Param('id') id: string): Promise<void> {
    await this.runs.conversation(user, id);
    await this.runs.removeAll({ userId: user._id, conversationId: id });
  }
}

function viewOf({ id, chatId, title, createdAt, latestRunId }: Conversation): ConversationView {
  const updatedAt = new Date(Math.max(createdAt.getTime(), timeOfId(latestRunId)));
  return { id, chatId, title, createdAt: createdAt.toISOString(), updatedAt: updatedAt.toISOString() };
}
