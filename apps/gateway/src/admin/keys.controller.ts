import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import {
  ApiBody,
  ApiCreatedResponse,
  ApiNoContentResponse,
  ApiOkResponse,
  ApiOperation,
  ApiTags,
} from '@nestjs/swagger';
import { Agents } from '../agents/agents.js';
import { ForAdmin } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { CreatedKey, KeyList, KeyOptions, viewOfKey } from '../users/users.dto.js';
import { newKey, Users } from '../users/users.js';
import { limitsFor } from './key-limits.js';

@ApiTags('users')
@ForAdmin()
@Controller('v1/users/:id/keys')
export class KeysController {
  constructor(
    private readonly users: Users,
    private readonly agents: Agents,
  ) {}

  @Get()
  @ApiOperation({ summary: "List a user's keys" })
  @ApiOkResponse({ type: KeyList })
  async listKeys(@Param('id') id: string): Promise<KeyList> {
    return { keys: (await this.users.get(id)).keys.map(viewOfKey) };
  }

  @Post()
  @ApiOperation({ summary: 'Add a key' })
  @ApiBody({ type: KeyOptions, required: false })
  @ApiCreatedResponse({ type: CreatedKey })
  @ApiProblems('too_many_keys', 'unknown_agent')
  async createKey(@Param('id') id: string, @Body() body?: KeyOptions): Promise<CreatedKey> {
    const { apiKey, stored } = newKey(await limitsFor(await this.users.get(id), body ?? {}, this.agents));
    await this.users.addKey(id, stored);
    return { ...viewOfKey(stored), apiKey };
  }

  @Post(':keyId/rotate')
  @ApiOperation({
    summary: 'Replace a key with a new one of the same scopes, agent and context',
    description: 'Any keys that the user made with it end.',
  })
  @ApiCreatedResponse({ type: CreatedKey })
  async rotateKey(@Param('id') id: string, @Param('keyId') keyId: string): Promise<CreatedKey> {
    const { keys } = await this.users.get(id);
    const { apiKey, stored } = newKey({ ...keys.find((key) => key.id === keyId), device: undefined });
    await this.users.replaceKey(id, keyId, stored);
    return { ...viewOfKey(stored), apiKey };
  }

  @Delete(':keyId')
  @HttpCode(204)
  @ApiOperation({ summary: 'Revoke a key', description: 'Any keys that the user made with it end too.' })
  @ApiNoContentResponse({ description: 'It no longer works, on any gateway.' })
  async revokeKey(@Param('id') id: string, @Param('keyId') keyId: string): Promise<void> {
    await this.users.replaceKey(id, keyId, null);
  }
}
