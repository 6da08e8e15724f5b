import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Caller, ForUsers } from '../auth/access.js';
import { ApiProblems } from '../http/problem-docs.js';
import { fullKeyOf, type Principal } from '../users/principal.js';
import { CreatedKey, KeyList, OwnKeyOptions, viewOfKey } from '../users/users.dto.js';
import { keyMadeWith, Users } from '../users/users.js';

@ApiTags('me')
@ForUsers()
@Controller('v1/me/keys')
export class OwnKeysController {
  constructor(private readonly users: Users) {}

  @Get()
  @ApiOperation({ summary: "List the caller's keys, which are their devices" })
  @ApiOkResponse({ type: KeyList })
  @ApiProblems('forbidden')
  async listOwnKeys(@Caller() user: Principal): Promise<KeyList> {
    fullKeyOf(user);
    const { keys } = await this.users.get(user._id);
    return { keys: keys.filter(({ binding }) => !binding).map(viewOfKey) };
  }

  @Post()
  @ApiOperation({
    summary: 'Make a key for a script or a shortcut',
    description: 'It takes a key with no limits. A token or a JWT makes none.',
  })
  @ApiCreatedResponse({ type: CreatedKey })
  @ApiProblems('too_many_keys')
  async createOwnKey(@Caller() user: Principal, @Body() options: OwnKeyOptions): Promise<CreatedKey> {
    const maker = fullKeyOf(user);
    const { apiKey, stored } = keyMadeWith(user, maker, options);
    await this.users.addKey(user._id, stored, maker.id);
    return { ...viewOfKey(stored), apiKey };
  }

  @Delete(':keyId')
  @HttpCode(204)
  @ApiOperation({ summary: 'Sign a device out, by revoking its key' })
  @ApiNoContentResponse({ description: 'It no longer works, on any gateway.' })
  async revokeOwnKey(@Caller() user: Principal, @Param('keyId') keyId: string): Promise<void> {
    fullKeyOf(user);
    await this.users.revokeOwnKey(user._id, keyId);
  }
}
