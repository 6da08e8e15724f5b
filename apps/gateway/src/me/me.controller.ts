import { Body, Controller, Get, Inject, Patch } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Caller, ForUsers } from '../auth/access.js';
import { TokenUsage } from '../limits/token-usage.js';
import { hasProvider, SETTINGS, type Settings } from '../settings.js';
import type { Principal } from '../users/user.schema.js';
import { Me, ProfileChange, viewOfUser } from '../users/users.dto.js';
import { Users } from '../users/users.js';

@ApiTags('me')
@ForUsers()
@Controller('v1/me')
export class MeController {
  constructor(
    private readonly users: Users,
    private readonly usage: TokenUsage,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @ApiOperation({ summary: "The caller's profile, usage and models" })
  @ApiOkResponse({ type: Me })
  async getMe(@Caller() user: Principal): Promise<Me> {
    const [usage] = await this.usage.of([user._id]);
    return {
      ...viewOfUser(user),
      scopes: user.readOnly ? ['read'] : ['read', 'write'],
      usage: usage!,
      models: this.settings.OPENAI_MODEL,
      phrasebook: !hasProvider(this.settings),
    };
  }

  @Patch()
  @ApiOperation({ summary: "Change the caller's zone, locale or currency" })
  @ApiOkResponse({ type: Me })
  async updateMe(@Caller() user: Principal, @Body() change: ProfileChange): Promise<Me> {
    return this.getMe(await this.users.update(user._id, change));
  }
}
