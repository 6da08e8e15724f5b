import { Body, Controller, Get, Inject, Patch } from '@nestjs/common';
import { ApiOkResponse, ApiOperation, ApiTags } from '@nestjs/swagger';
import { Agents } from '../agents/agents.js';
import { BoundKeysToo, Caller, ForUsers } from '../auth/access.js';
import { TokenUsage } from '../limits/token-usage.js';
import { hasProvider, SETTINGS, type Settings } from '../settings.js';
import { fullKeyOf, type Principal } from '../users/principal.js';
import { Me, OwnChange, viewOfUser } from '../users/users.dto.js';
import { Users } from '../users/users.js';

@ApiTags('me')
@ForUsers()
@Controller('v1/me')
export class MeController {
  constructor(
    private readonly users: Users,
    private readonly usage: TokenUsage,
    private readonly agents: Agents,
    @Inject(SETTINGS) private readonly settings: Settings,
  ) {}

  @Get()
  @BoundKeysToo()
  @ApiOperation({ summary: "The caller's profile, usage and models" })
  @ApiOkResponse({ type: Me })
  async getMe(@Caller() user: Principal): Promise<Me> {
    const [[usage], agent] = await Promise.all([this.usage.of([user._id]), this.agents.boundTo(user)]);
    return {
      ...viewOfUser(user),
      scopes: user.readOnly ? ['read'] : ['read', 'write'],
      usage: usage!,
      agent: agent?.name,
      models: agent?.model ? [agent.model] : this.settings.OPENAI_MODEL,
      phrasebook: !hasProvider(this.settings),
      keyId: user.keyId,
      device: user.keys.find(({ id }) => id === user.keyId)?.device,
      publicUrl: this.settings.PUBLIC_URL,
      signUp: this.settings.SIGN_UP,
    };
  }

  @Patch()
  @ApiOperation({ summary: "Change the caller's profile" })
  @ApiOkResponse({ type: Me })
  async updateMe(@Caller() user: Principal, @Body() change: OwnChange): Promise<Me> {
    // Whoever issues a token or a JWT also says who its holder is.
    if (change.name !== undefined) fullKeyOf(user);
    return this.getMe({ ...(await this.users.update(user._id, change)), roles: user.roles, keyId: user.keyId });
  }
}
