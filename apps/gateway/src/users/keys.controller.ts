import { Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { ForAdmin } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { CreatedKey, KeyList, viewOfKey } from './users.dto.js';
import { newKey, Users } from './users.js';

@ApiTags('users')
@ForAdmin()
@Controller('v1/users/:id/keys')
export class KeysController {
  constructor(private readonly users: Users) {}

  @Get()
  @ApiOperation({ summary: "List a user's keys" })
  @ApiOkResponse({ type: KeyList })
  async listKeys(@Param('id') id: string): Promise<KeyList> {
    return { keys: (await this.users.get(id)).keys.map(viewOfKey) };
  }

  @Post()
  @ApiOperation({ summary: 'Add a key' })
  @ApiCreatedResponse({ type: CreatedKey })
  @ApiProblems('too_many_keys')
  async createKey(@Param('id') id: string): Promise<CreatedKey> {
    const { apiKey, stored } = newKey();
    await this.users.addKey(id, stored);
    return { ...viewOfKey(stored), apiKey };
  }

  @Post(':keyId/rotate')
  @ApiOperation({ summary: 'Replace a key with a new one' })
  @ApiCreatedResponse({ type: CreatedKey })
  async rotateKey(@Param('id') id: string, @Param('keyId') keyId: string): Promise<CreatedKey> {
    const { apiKey, stored } = newKey();
    await this.users.replaceKey(id, keyId, stored);
    return { ...viewOfKey(stored), apiKey };
  }

  @Delete(':keyId')
  @HttpCode(204)
  @ApiOperation({ summary: 'Revoke a key' })
  @ApiNoContentResponse({ description: 'It no longer works, on any gateway.' })
  async revokeKey(@Param('id') id: string, @Param('keyId') keyId: string): Promise<void> {
    await this.users.replaceKey(id, keyId, null);
  }
}
